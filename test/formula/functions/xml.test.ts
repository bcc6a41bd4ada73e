import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evaluate } from '../support.js';

const A1 = '<t><s>ab</s><s id="x">12</s><s>ab</s><g><s> c &amp; d </s></g><s>3</s></t>';

test('FILTERXML selects by path, position and condition', () => {
  const found = {
    '//s': 'ab|12|ab|c & d|3',
    '/t/s[2]': '12',
    '(//s)[last()-1]': 'c & d',
    '//s[.*0=0]': '12|3',
    '//s[number()>5 or position() mod 3=0]': '12|ab',
    '//s[not(preceding::*=.)]': 'ab|12|c & d|3',
    "//s[contains(.,'b')][last()]/preceding-sibling::s[1]/@id": 'x',
    "//g/s/text() | //*[@id='x']": '12|c & d',
    "//s[translate(.,'0123','')='' and string-length()=1]/../s[1]": 'ab',
  };
  for (const [path, texts] of Object.entries(found))
    assert.equal(evaluate(`=TEXTJOIN("|",FALSE,FILTERXML(A1,"${path}"))`, { A1 }), texts, path);
  assert.equal(evaluate('=SUM(FILTERXML(A1,"//s"))', { A1 }), 15);
});

test('FILTERXML refuses bad XML, a bad path and a path that finds nothing', () => {
  for (const args of [
    '"<a>","//a"',
    '"</a>","//a"',
    '"<a></b></c>","//a"',
    'A1,"//s["',
    'A1,"count(//s)"',
    'A1,"//q"',
    'A1,""',
  ])
    assert.equal(evaluate(`=FILTERXML(${args})`, { A1 }), '#VALUE!', args);
});

test('a path that would run for hours ends at the limit', () => {
  const formula = '=FILTERXML("<t>"&REPT("<s/>",5000)&"</t>","//s[//s[//s[//s]]]")';
  assert.equal(evaluate(formula), '#LIMIT!');
});
