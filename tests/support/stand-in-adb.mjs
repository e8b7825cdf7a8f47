// Answers as adb does, for the phone that the JSON file in PHONE describes, and keeps its ports there.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';

const phone = JSON.parse(readFileSync(process.env.PHONE, 'utf8'));
const words = process.argv.slice(2);
const serial = words[0] === '-s' ? words.splice(0, 2)[1] : undefined;
const [verb, first, second] = words;

function refuse(why) {
  console.error(`adb: error: ${why}`);
  process.exit(1);
}

if (verb === 'devices') {
  console.log(
    ['List of devices attached', ...Object.entries(phone.devices).map((row) => row.join('\t')), ''].join('\n'),
  );
} else if (phone.devices[serial] !== 'device') {
  refuse('more than one device/emulator');
} else if (words.join(' ') === 'shell dumpsys thermalservice') {
  console.log(`IsStatusOverride: false\nThermal Status: ${phone.heat.shift() ?? 0}\nCached temperatures:`);
} else if (words.join(' ') === 'forward tcp:0 localabstract:chrome_devtools_remote') {
  phone.forward.push(`tcp:${phone.devToolsPort}`);
  console.log(phone.devToolsPort);
} else if (first === '--remove') {
  if (!phone[verb].includes(second)) refuse(`listener '${second}' not found`);
  phone[verb] = phone[verb].filter((port) => port !== second);
} else if (words.join(' ') === 'reverse --list') {
  for (const port of phone.reverse) console.log(`UsbFfs ${port} ${port}`);
} else if (verb === 'reverse' && first === second) {
  phone.reverse.push(first);
} else {
  refuse(`unknown command ${verb}`);
}
writeFileSync(`${process.env.PHONE}.new`, JSON.stringify(phone));
renameSync(`${process.env.PHONE}.new`, process.env.PHONE);
