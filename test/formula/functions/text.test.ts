import assert from 'node:assert/strict';
import { test } from 'node:test';
import { changed, emptyWorkbook, read } from '../support.js';
import { examples } from './examples.js';

examples('an emoji is one character', {
  'LEN("a😀b")': 3,
  'LEFT("😀😀",1)': '😀',
  'RIGHT("a😀",1)': '😀',
  'MID("😀ab",2,1)': 'a',
  'FIND("b","😀b😀b",3)': 4,
  'SEARCH("B","😀b")': 2,
  'REPLACE("😀😀",2,1,"x")': '😀x',
  'UNICODE("😀")': 128512,
  'UNICHAR(128512)': '😀',
  'UNICHAR(55357)': '#N/A',
});

examples('cleaning text', {
  'PROPER("İZMİR McDonald Ann ΟΣ")': 'İzmir Mcdonald Ann Ος',
  'PROPER("o\'NEIL-émile 2nd")': "O'Neil-Émile 2Nd",
  'UPPER("straße")': 'STRAßE',
  'LOWER("İZMİR")': 'izmir',
  'TRIM("  a   b ")': 'a b',
  'LEN(TRIM(CHAR(160)&"a"&CHAR(10)))': 3,
  'CLEAN("a"&CHAR(9)&"😀"&CHAR(10))': 'a😀',
  'CODE("€")': 128,
  'CHAR(256)': '#VALUE!',
  'SUBSTITUTE("a.b.c",".","$&",2)': 'a.b$&c',
  'SUBSTITUTE("aaa","aa","b")': 'ba',
  'REPLACE("abc",9,1,"x")': 'abcx',
  'LEFT("abc",-0.5)': '#VALUE!',
  'RIGHT("abc",0)': '',
  'FIND("","abc",2)': 2,
  'FIND("","abc",5)': '#VALUE!',
  'ENCODEURL("a b/é(")': 'a%20b%2F%C3%A9%28',
});

examples('cutting and joining', {
  'TEXTBEFORE("a-b_c",{"_","-"},2)': 'a-b',
  'TEXTAFTER("a-b_c",{"_","-"},-1)': 'c',
  'TEXTAFTER("aXb","x",,1)': 'b',
  'TEXTBEFORE("ab"," ",,,1)': 'ab',
  'TEXTBEFORE("ab"," ",,,,"none")': 'none',
  'TEXTBEFORE("ab","")&"|"&TEXTBEFORE("ab","",-1)': '|ab',
  'TEXTSPLIT("a,,b",",")': [['a', '', 'b']],
  'TEXTSPLIT("a,,b;c",{",",";"},,TRUE)': [['a', 'b', 'c']],
  'TEXTSPLIT("a=1;b","=",";")': [
    ['a', '1'],
    ['b', '#N/A'],
  ],
  'TEXTSPLIT("aXb",,"x",,1)': [['a'], ['b']],
  'TEXTSPLIT(",",",",,TRUE)': '#CALC!',
  'TEXTJOIN({"=",";"},TRUE,"a",1,"","b",2)': 'a=1;b=2',
  'TEXTJOIN("-",FALSE,"a",X1:X2)': 'a--',
  'CONCAT({1,2;3,4},TRUE)': '1234TRUE',
  'ARRAYTOTEXT({1,"a""";TRUE,#N/A},1)': '{1,"a""";TRUE,#N/A}',
});

examples('numbers as text', {
  'FIXED(1234.567)': '1,234.57',
  'FIXED(1234.567,-1)': '1,230',
  'FIXED(-1234.567,1,TRUE)': '-1234.6',
  'FIXED(1.005,2)': '1.01',
  'FIXED(-0.001,2)': '0.00',
  'FIXED(1,128)': '#VALUE!',
  'DOLLAR(1234.567)': '$1,234.57',
  'DOLLAR(-1234.567,-2)': '($1,200)',
  'TEXT(1.005,"0.00")': '1.01',
  'TEXT(45000.75,"yyyy-mm-dd h:mm AM/PM")': '2023-03-15 6:00 PM',
  'TEXT(1.5,"[h]:mm")': '36:00',
  'TEXT("7","000")': '007',
  'TEXT("abc","0.00")': 'abc',
  'TEXT(5,"")': '',
  'TEXT(-1,"yyyy")': '#VALUE!',
});

examples('text as numbers', {
  'NUMBERVALUE("2.500,27",",",".")': 2500.27,
  'NUMBERVALUE("2,5",",")': 2.5,
  'NUMBERVALUE(" 3 000 ")': 3000,
  'NUMBERVALUE("9%%")': 0.0009,
  'NUMBERVALUE("")': 0,
  'NUMBERVALUE("1.5,3")': '#VALUE!',
  'NUMBERVALUE("1,2,3",",",".")': '#VALUE!',
  'NUMBERVALUE("1.5",","," ")': '#VALUE!',
  'VALUE("$1,000.50")': 1000.5,
  'VALUE("(5)")': -5,
  'VALUE("1e3")': 1000,
  'VALUE("6:00 PM")': 0.75,
  'VALUE("0x10")': '#VALUE!',
});

examples('regular expressions', {
  'REGEXTEST("Abc","^a")': false,
  'REGEXTEST("Abc","^a",1)': true,
  'REGEXTEST("a","(")': '#VALUE!',
  'REGEXTEST("ab","a(?=b)")': '#VALUE!',
  'REGEXEXTRACT("a12b345","\\d+")': '12',
  'REGEXEXTRACT("a12b345","\\d+",1)': [['12', '345']],
  'REGEXEXTRACT("a12","([a-z])(x)?(\\d+)",2)': [['a', '', '12']],
  'REGEXEXTRACT("1 $2","(?<=\\$)\\d")': '2',
  'REGEXEXTRACT("abc","\\d")': '#N/A',
  'REGEXREPLACE("a1b2c3","\\d","#")': 'a#b#c#',
  'REGEXREPLACE("a1b2c3","\\d","#",2)': 'a1b#c3',
  'REGEXREPLACE("a1b2c3","\\d","#",-1)': 'a1b2c#',
  'REGEXREPLACE("a1","\\d","#",5)': 'a1',
  'REGEXREPLACE("a1","(?<letter>.)(\\d)","$$${2}0${letter}")': '$10a',
  'REGEXREPLACE("a","a","$1")': '#VALUE!',
  'REGEXREPLACE("a😀","x*","-")': '-a-😀-',
});

examples('kinds of values', {
  'TYPE(X1)&TYPE("a")&TYPE(TRUE)&TYPE(1/0)&TYPE({1})&TYPE(X1:X2)': '124166464',
  'ERROR.TYPE(NA())': 7,
  'ERROR.TYPE(FILTER({1},{0}))': 14,
  'ISERR(NA())': false,
  'ISNONTEXT(X1)': true,
  'ISBLANK("")': false,
  'ISODD(-3.9)': true,
});

test('the byte forms count a wide character twice, in a workbook whose language has them', () => {
  const results = {
    'LENB("東京aｱ")': [4, 6],
    'LEFTB("東京a",3)': ['東京a', '東 '],
    'RIGHTB("東京a",2)': ['京a', ' a'],
    'MIDB("東京都",3,2)': ['都', '京'],
    'REPLACEB("東京都",3,2,"大")': ['東京大', '東大都'],
    'FINDB("都","東京都")': [3, 5],
    'FINDB("京","京都京",2)': [3, 5],
    'SEARCHB("?都","東京都")': [2, 3],
  };
  for (const [formula, expected] of Object.entries(results)) {
    const inLocale = (locale: string) => read(changed({ ...emptyWorkbook('S'), locale }, { A1: `=${formula}` }), 'A1');
    assert.deepEqual(['en-US', 'ja-JP'].map(inLocale), expected, formula);
  }
});

examples('NUMBERVALUE reads what VALUE does where the separators are those of the locale', {
  'NUMBERVALUE("$1,000.5",".",",")': 1000.5,
  'NUMBERVALUE("1.5,0",".",",")': '#VALUE!',
  'NUMBERVALUE("$1,000",",",".")': '#VALUE!',
});

test("TEXT takes a locale's own letters for days and years, beside the English ones", () => {
  for (const [locale, pattern, expected] of [
    ['de-DE', 'TT.MM.JJJJ hh:mm', '02.01.2024 12:00'],
    ['de-DE', 'TTTT, ""T"" T', 'Dienstag, T 2'],
    ['de-DE', 'yyyy-mm-dd', '2024-01-02'],
    ['de-DE', '0 t', '45294 t'],
    ['fr-FR', 'jj/mm/aaaa', '02/01/2024'],
    ['it-IT', 'gg/mm/aa', '02/01/24'],
    ['es-ES', 'dd/mm/aaaa', '02/01/2024'],
    ['en-US', 'ÅÅÅÅ-MM-DD', '2024-01-02'],
    ['en-US', 'ДД.ММ.ГГГГ', '02.01.2024'],
    ['en-US', 'TT.MM.JJJJ', 'TT.01.JJJJ'],
  ]) {
    const workbook = changed({ ...emptyWorkbook('S'), locale }, { A1: `=TEXT(45293.5,"${pattern}")` });
    assert.equal(read(workbook, 'A1'), expected, `${locale} ${pattern}`);
  }
});
