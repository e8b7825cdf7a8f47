// The guard, the hooks and the lists that the probes share, on plain classes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { webModules } from '../support/web-modules.mjs';

const core = ['guard', 'hooks', 'registry', 'tracked'].map((name) => `probe/core/${name}`);
const { beneathHooks, Guard, Hooks, outOfLine, PageException, Registry, Tracked } = await webModules(...core);

const bug = new RangeError('ours');
const refusal = new TypeError("the page's");
const fail = () => {
  throw bug;
};

/** A realm with one interface, and hooks for it. `calls` has the arguments of each call that reached a method. */
function setUp() {
  const [calls, faults] = [[], []];
  class Till {
    add(a, b) {
      calls.push([a, b]);
      if (a === undefined) throw refusal;
      return a + b;
    }

    async addLater(a, b) {
      return this.add(a, b);
    }
  }
  const newHooks = () => new Hooks(new Guard((...fault) => faults.push(fault)), { Till });
  return { Till, till: new Till(), hooks: newHooks(), newHooks, calls, faults };
}

for (const [when, install] of Object.entries({
  'before the call': (hooks) => hooks.around('Till', 'add', fail),
  'on its result': (hooks) => hooks.around('Till', 'add', () => fail),
  'after the call': (hooks) => hooks.after('Till', 'add', fail),
})) {
  test(`a fault ${when} is reported, and the call is made once with its own result`, () => {
    const { till, hooks, calls, faults } = setUp();
    install(hooks);
    assert.equal(till.add(2, 3), 5);
    assert.deepEqual([calls, faults], [[[2, 3]], [[bug, 'add']]]);
  });

  test(`a call that throws gives its own exception, and a fault ${when} does not count`, () => {
    const { till, hooks, calls, faults } = setUp();
    install(hooks);
    assert.throws(() => till.add(), refusal);
    assert.deepEqual([calls.length, faults], [1, []]);
  });
}

test('a fault before an asynchronous call counts only if the call succeeds', async () => {
  const { till, hooks, faults } = setUp();
  hooks.around('Till', 'addLater', fail);
  await assert.rejects(till.addLater(), refusal);
  assert.deepEqual(faults, []);
  assert.equal(await till.addLater(2, 3), 5);
  assert.deepEqual(faults, [[bug, 'addLater']]);
});

test("a fault on a promise's value leaves the promise as it was", async () => {
  const { till, hooks, faults } = setUp();
  hooks.afterResolving('Till', 'addLater', fail);
  assert.equal(await till.addLater(2, 3), 5);
  await assert.rejects(till.addLater(), refusal);
  assert.deepEqual(faults, [[bug, 'addLater']]);
});

test("the page's own exception, met while preparing, goes to the page", () => {
  const { till, hooks, calls, faults } = setUp();
  hooks.around('Till', 'add', () => {
    throw new PageException('add', { cause: refusal });
  });
  assert.throws(() => till.add(2, 3), refusal);
  assert.deepEqual([calls, faults], [[], []]);
});

test('a hook may change the arguments and the result, and is undone if the call throws', () => {
  const { till, hooks, calls } = setUp();
  const undone = [];
  const prepare = (_, args) => {
    args[1] = 10;
    return (sum) => (sum > 15 ? null : undefined);
  };
  hooks.around('Till', 'add', prepare, (self) => undone.push(self));
  assert.deepEqual([till.add(2, 3), till.add(7, 3), undone], [12, null, []]);
  assert.throws(() => till.add(), refusal);
  assert.deepEqual([calls[0], undone], [[2, 10], [till]]);
});

test('callbacks are guarded, and so is the report of a fault', () => {
  const { hooks, faults } = setUp();
  const { guard } = hooks;
  assert.deepEqual([guard.wrap(Math.max)(1, 2), guard.wrap(fail)(), guard.run(fail)], [2, undefined, undefined]);
  outOfLine(guard, fail)();
  assert.equal(faults.length, 3);
  assert.equal(new Guard(fail).run(fail), undefined);
});

test('a hook looks like its method, and what the realm lacks is skipped', () => {
  const { Till, till, hooks } = setUp();
  const { value: native, ...attributes } = Object.getOwnPropertyDescriptor(Till.prototype, 'add');
  const seen = [];
  hooks.after('Absent Till', 'absent add', (...call) => seen.push(call));
  const { value: hook, ...now } = Object.getOwnPropertyDescriptor(Till.prototype, 'add');
  assert.deepEqual([hook.name, hook.length, now, 'absent' in till], ['add', 2, attributes, false]);
  assert.equal(beneathHooks(hook), native);
  till.add(2, 3);
  assert.deepEqual(seen, [[till, [2, 3], 5, 'add']]);
});

test('two probes that end out of order leave the method as it was', () => {
  const { Till, till, hooks, newHooks } = setUp();
  const { add } = Till.prototype;
  const [upper, seen] = [newHooks(), []];
  hooks.after('Till', 'add', () => seen.push('lower'));
  upper.after('Till', 'add', () => seen.push('upper'));
  hooks.dispose();
  till.add(2, 3);
  upper.dispose();
  assert.deepEqual([seen, Till.prototype.add], [['upper'], add]);
});

test("a hook beneath the page's own wrapper stays, and does nothing", () => {
  const { Till, till, hooks, faults } = setUp();
  hooks.around('Till', 'add', fail);
  const hook = Till.prototype.add;
  Till.prototype.add = (a, b) => 100 + hook(a, b);
  hooks.dispose();
  assert.deepEqual([till.add(2, 3), faults], [105, []]);
});

test('a list sums sizes through changes and retirement, and leaves no mark on its objects', () => {
  const tracked = new Tracked();
  const [first, second, unlisted] = [{ id: 1 }, { id: 2 }, { id: 3 }];
  tracked.set(first, 'a', 10);
  tracked.set(second, 'b', 5);
  tracked.set(first, 'c', 30);
  tracked.setUnlisted(unlisted, 'd');
  assert.deepEqual([tracked.bytes, tracked.list().flat(), tracked.get(unlisted)], [35, [first, 'c', second, 'b'], 'd']);
  tracked.retire(first);
  tracked.retire(first);
  tracked.set(first, 'e', 99);
  assert.deepEqual([tracked.bytes, tracked.list().flat(), tracked.get(first)], [5, [second, 'b'], 'e']);
  assert.deepEqual(
    [Reflect.ownKeys(first), tracked.get(null), new Tracked().get(first)],
    [['id'], undefined, undefined],
  );
  tracked.clear();
  assert.deepEqual([tracked.bytes, tracked.list(), tracked.get(first)], [0, [], undefined]);
});

test('a list lets go of an object, even one that its record refers to', async () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const tracked = new Tracked();
  ((object) => tracked.set(object, { object }, 8))({});
  for (let round = 0; round < 100 && tracked.bytes > 0; round++) await sleep(1).then(() => collect());
  assert.deepEqual([tracked.bytes, tracked.list()], [0, []]);
});

test('the registry shows the usage that was asked for, on the objects that it knows', () => {
  class Widened {
    get usage() {
      return 0b101;
    }
  }
  const [registry, known] = [new Registry(), new Widened()];
  const hooks = new Hooks(new Guard(fail), { Widened });
  registry.hideAddedUsage(hooks, 'Widened');
  registry.set(known, { usage: 0b001 });
  assert.deepEqual([known.usage, new Widened().usage], [0b001, 0b101]);
  hooks.dispose();
  assert.equal(known.usage, 0b101);
});
