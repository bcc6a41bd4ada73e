import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { evaluate } from '../support.js';
import { examples, SEEDED } from './examples.js';

examples('building dates and taking them apart', {
  'DATE(2024,14,0)': 45688,
  'DATE(124,1,1)': 45292,
  'DATE(1900,2,29)': 60,
  'DATE(10000,1,1)': '#NUM!',
  'DATE(9999,13,-1)': '#NUM!',
  'YEAR(0)&"-"&MONTH(0)&"-"&DAY(0)': '1900-1-0',
  'DAY(45000.999999)&" "&HOUR(45000.999999)': '16 0',
  'MINUTE("10:45")': 45,
  'TIME(0,0,-1)': '#NUM!',
  'TIME(32768,0,0)': '#NUM!',
  'DATEVALUE("15 March 2023 18:00")': 45000,
  'DATEVALUE("3/15/2023")': 45000,
  'DATEVALUE("45000")': '#VALUE!',
  'DATEVALUE("2023-02-30")': '#VALUE!',
  'TIMEVALUE("2023-03-15 18:00")': 0.75,
  'EDATE("2024-01-31",1)': 45351,
  'EOMONTH("2024-03-15",-1)': 45351,
});

examples('weeks', {
  'WEEKDAY("2023-03-15",{1,2,3,11,12,13,14,15,16,17})': [[4, 3, 2, 3, 2, 1, 7, 6, 5, 4]],
  'WEEKDAY(45000,4)': '#NUM!',
  'WEEKNUM("2023-01-01")&WEEKNUM("2023-01-02",2)&WEEKNUM("2023-01-04",13)': '122',
  'WEEKNUM("2000-12-31")': 54,
  'WEEKNUM("2023-01-01",21)': 52,
  'ISOWEEKNUM("2021-01-03")': 53,
  'ISOWEEKNUM("2024-12-30")': 1,
});

examples('spans between dates', {
  'DATEDIF("2001-06-01","2002-08-15",{"Y","M","D","YM","MD","YD"})': [[1, 14, 440, 2, 14, 75]],
  'DATEDIF("2020-02-29","2021-02-28","Y")': 0,
  'DATEDIF("2021-11-20","2023-01-10","MD")': 21,
  'DATEDIF("2021-11-20","2023-01-10","YD")': 51,
  'DATEDIF(2,1,"D")': '#NUM!',
  'DAYS360("2023-02-28","2023-03-31")': 30,
  'DAYS360("2023-01-15","2023-03-31")': 76,
  'DAYS360("2023-02-28","2023-03-31",TRUE)': 32,
  'YEARFRAC("2023-02-28","2023-03-31")=31/360': true,
  'YEARFRAC("2023-02-28","2024-02-29")': 1,
  'YEARFRAC("2023-06-01","2024-03-01",1)=274/366': true,
  'YEARFRAC("2024-03-01","2025-01-01",1)=306/365': true,
  'YEARFRAC(1,2,5)': '#NUM!',
});

examples('workdays', {
  'NETWORKDAYS("2012-10-01","2013-03-01")': 110,
  'NETWORKDAYS("2013-03-01","2012-10-01",{41235,41235,41237})': -109,
  'NETWORKDAYS.INTL("2006-01-01","2006-02-01",7,{38719,38733})': 22,
  'NETWORKDAYS.INTL("2006-01-01","2006-02-01","0010001",{38719,38733})': 20,
  'NETWORKDAYS.INTL(45000,45010,"1111111")': 0,
  'NETWORKDAYS.INTL(45000,45010,8)': '#NUM!',
  'WORKDAY("2008-10-01",151)': 39933,
  'WORKDAY("2008-10-01",151,{39778,39786,39834})': 39938,
  'WORKDAY("2023-03-18",0)': 45003,
  'WORKDAY("2023-03-18",-1)': 45002,
  'WORKDAY.INTL("2012-01-01",90,11)': 41013,
  'WORKDAY.INTL("2012-01-01",30,17)': 40944,
  'WORKDAY.INTL(45000,1,"1111111")': '#VALUE!',
});

test('WORKDAY.INTL and NETWORKDAYS.INTL agree with a walk through the calendar', () => {
  const day = fc.integer({ min: 45_000, max: 45_060 });
  const weekends = fc.nat(126).map((bits) => bits.toString(2).padStart(7, '0'));
  const counts = fc.integer({ min: 1, max: 30 });
  const directions = fc.constantFrom(1, -1);
  fc.assert(
    fc.property(
      day,
      counts,
      directions,
      weekends,
      fc.array(day, { minLength: 1 }),
      (start, count, step, weekend, holidays) => {
        const weekdayOf = (serial: number) => (new Date(Date.UTC(1899, 11, 30 + serial)).getUTCDay() + 6) % 7;
        let end = start;
        for (let left = count; left > 0;) {
          end += step;
          if (weekend[weekdayOf(end)] === '0' && !holidays.includes(end)) left--;
        }
        const daysOff = `"${weekend}",{${holidays}}`;
        assert.equal(evaluate(`=WORKDAY.INTL(${start},${count * step},${daysOff})`), end);
        assert.equal(evaluate(`=ABS(NETWORKDAYS.INTL(${start + step},${end},${daysOff}))`), count);
      },
    ),
    SEEDED,
  );
});

test('TODAY and NOW read the local clock, also at midnight in Greenwich', (context) => {
  const zone = process.env.TZ;
  context.after(() => (zone === undefined ? delete process.env.TZ : (process.env.TZ = zone)));
  process.env.TZ = 'America/New_York';
  context.mock.timers.enable({ apis: ['Date'], now: Date.UTC(2024, 0, 2) });
  assert.equal(evaluate('=TODAY()'), 45292);
  assert.equal(evaluate('=TEXT(NOW(),"yyyy-mm-dd hh:mm:ss")'), '2024-01-01 19:00:00');
});
