// Uses every method that openblox has for the families that Sandstore serves.
// TestOpenblox starts it, with a fresh universe.

import "./harness.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  LuauExecutionApi as luau,
  MemoryStoresApi as memory,
  MessagingApi as messaging,
  OrderedDataStoresApi_V1 as orderedV1,
  OrderedDataStoresApi_V2 as orderedV2,
  StandardDataStoresApi_V1 as standardV1,
  StandardDataStoresApi_V2 as standardV2,
} from "openblox/cloud";
import { HttpError } from "openblox/http";

const universeId = 1;

/** @type {(request: Promise<unknown>, status: number) => Promise<void>} */
const fails = (request, status) =>
  assert.rejects(request, (error) => {
    assert(error instanceof HttpError, String(error));
    assert.equal(error.response.statusCode, status);
    return true;
  });

/**
 * Follows a listing to its end, with openblox's own paging.
 * @param {object} listing
 * @param {string} [field] of each item
 */
async function pages(listing, field) {
  const all = [];
  for await (const { data } of /** @type {AsyncIterable<{data: Record<string, unknown>[]}>} */ (listing)) {
    all.push(data.map((item) => (field ? item[field] : item)));
  }
  return all;
}

test("standard data stores, v2", async () => {
  for (const scope of [undefined, "vip"]) {
    const store = { universeId, dataStore: "Players", scope };
    const entry = { ...store, entryId: "user:1@home" };
    const created = (await standardV2.createStandardDataStoreEntry({ ...entry, value: { Gold: 5 }, users: [42], attributes: { a: 1 } })).data;
    assert.deepEqual([created.users, created.attributes, created.createTime], [["users/42"], { a: 1 }, new Date("2026-01-01Z")]);
    await fails(standardV2.createStandardDataStoreEntry({ ...entry, value: {} }), 400);
    if (scope) assert.equal((await standardV2.createStandardDataStoreSnapshot({ universeId })).data.newSnapshotTaken, true);

    await standardV2.updateStandardDataStoreEntry({ ...entry, value: { Gold: 6 }, allowMissing: false });
    assert.deepEqual((await standardV2.standardDataStoreEntry(entry)).data.value, { Gold: 6 });
    const revisions = await standardV2.listStandardDataStoreEntryRevisions({ ...entry, limit: 1, createdAfter: new Date(0) });
    assert.equal((await pages(revisions)).length, scope ? 2 : 1);
    const first = standardV2.standardDataStoreEntry({ ...entry, revisionId: created.revisionId });
    if (scope) assert.deepEqual((await first).data.value, { Gold: 5 });
    else await fails(first, 404);

    assert.equal((await standardV2.incrementStandardDatastoreEntry({ ...store, entryId: "user:2", amount: 3 })).data.value, 3);
    await standardV2.updateStandardDataStoreEntry({ ...store, entryId: "other", value: {}, allowMissing: true });
    const listing = await standardV2.listStandardDataStoreEntries({ ...store, prefix: "user", limit: 1 });
    assert.deepEqual(await pages(listing, "id"), [["user:1@home"], ["user:2"]]);
    assert.equal((await standardV2.deleteStandardDataStoreEntry(entry)).data, true);
    await fails(standardV2.standardDataStoreEntry(entry), 404);
  }
  assert.deepEqual(await pages(await standardV2.listStandardDataStores({ universeId, prefix: "Pl" }), "id"), [["Players"]]);
});

test("standard data stores, v1", async () => {
  const entry = { universeId, datastoreName: "Old", entryKey: "user/1" };
  const value = { Name: "Zoë <3", Gold: 1.5 };
  const set = await standardV1.setStandardDatastoreEntry({ ...entry, entryValue: value, entryUserIds: [1, 2], entryAttributes: { a: 7 } });
  const { version } = set.data;
  const { data } = await standardV1.standardDatastoreEntry(entry);
  assert.deepEqual([data.entry, data.checksumsMatch], [value, true]);
  assert.deepEqual([data.metadata.entryVersion, data.metadata.entryUserIds, data.metadata.entryAttributes], [version, [1, 2], { a: 7 }]);
  await fails(standardV1.setStandardDatastoreEntry({ ...entry, entryValue: {}, exclusiveCreate: true }), 412);

  assert.equal((await standardV1.incrementStandardDatastoreEntry({ ...entry, entryKey: "count", incrementBy: 4 })).data, 4);
  assert.deepEqual(await pages(await standardV1.standardDatastoreKeys({ ...entry, limit: 1 })), [["count"], ["user/1"]]);
  assert.deepEqual(await pages(await standardV1.listStandardDatastores({ universeId }), "name"), [["Old"], ["Players"]]);
  assert.equal((await standardV1.deleteStandardDatastoreEntry(entry)).data, true);
  const versions = await standardV1.listStandardDatastoreEntryVersions({ ...entry, sortOrder: "Descending", limit: 1 });
  assert.deepEqual(await pages(versions, "deleted"), [[true], [false]]);
  assert.deepEqual((await standardV1.standardDatastoreEntryOfVersion({ ...entry, versionId: version })).data.entry, value);
});

test("ordered data stores, v2", async () => {
  const store = { universeId, dataStoreId: "Scores", scope: "global" };
  for (const entryValue of [1, 2, 3]) await orderedV2.createOrderedDataStoreEntry({ ...store, entryId: `p${entryValue}`, entryValue });
  await orderedV2.updateOrderedDataStoreEntry({ ...store, entryId: "p1", newEntryValue: 10 });
  await orderedV2.incrementOrderedDataStoreEntry({ ...store, entryId: "p2", incrementBy: 18 });
  assert.equal((await orderedV2.orderedDataStoreEntry({ ...store, entryId: "p2" })).data.value, 20);
  const top = await orderedV2.listOrderedDatastoreEntries({ ...store, sortOrder: "Desc", moreThanOrEq: 5, lessThanOrEq: 20, limit: 1 });
  assert.deepEqual(await pages(top, "id"), [["p2"], ["p1"]]);
  assert.equal((await orderedV2.deleteOrderedDataStoreEntry({ ...store, entryId: "p1" })).data, true);
  assert.deepEqual(await pages(await orderedV2.listOrderedDatastoreEntries(store), "value"), [[3, 20]]);
});

test("ordered data stores, v1", async () => {
  const store = { universeId, orderedDataStore: "Times", scope: "global" };
  await orderedV1.createOrderedDatastoreEntry({ ...store, id: "a", value: 1 });
  await fails(orderedV1.updateOrderedDatastoreEntry({ ...store, id: "b", newValue: 2 }), 404);
  await orderedV1.updateOrderedDatastoreEntry({ ...store, id: "b", newValue: 2, createIfNoEntryExists: true });
  await orderedV1.incrementOrderedDatastoreEntry({ ...store, id: "a", incrementBy: 4 });
  assert.equal((await orderedV1.orderedDatastoreEntry({ ...store, id: "a" })).data.value, 5);
  assert.deepEqual(await pages(await orderedV1.listOrderedDatastoreEntries({ ...store, orderBy: "desc", maxPageSize: 1 }), "id"), [["a"], ["b"]]);
  assert.equal((await orderedV1.deleteOrderedDatastoreEntry({ ...store, id: "a" })).data, true);
  await fails(orderedV1.orderedDatastoreEntry({ ...store, id: "a" }), 404);
});

test("sorted maps", async () => {
  const map = { universeId, sortedMap: "Bids" };
  for (const id of ["a", "b"]) await memory.createSortedMapItem({ ...map, item: { id, value: { id }, ttl: "300s", numericSortKey: 1 } });
  await fails(memory.createSortedMapItem({ ...map, item: { id: "a", value: {}, ttl: "1s" } }), 409);
  await memory.updateSortedMapItem({ ...map, itemId: "a", updatedItemData: { value: { raised: true }, ttl: "60s", numericSortKey: 2 } });
  const { data } = await memory.sortedMapItem({ ...map, itemId: "a" });
  assert.deepEqual([data.value, data.numericSortKey, data.expireTime], [{ raised: true }, 2, new Date("2026-01-01T00:01Z")]);
  assert.deepEqual(await pages(await memory.listSortedMapItems({ ...map, orderBy: "desc" }), "id"), [["a"], ["b"]]);
  await memory.deleteSortedMapItem({ ...map, itemId: "a", etag: data.etag });
  await fails(memory.sortedMapItem({ ...map, itemId: "a" }), 404);
});

test("queues and flush", async () => {
  const queue = { universeId, queue: "Lobby" };
  for (const priority of [1, 3, 2]) await memory.enqueueItem({ ...queue, item: { name: "party", value: priority, ttl: "300s", priority } });
  const { data } = await memory.readQueueItems({ ...queue, limit: 2, allOrNothing: true, invisibilityTimeoutSeconds: 10 });
  assert.deepEqual(data.items, [{ name: "party", value: 3 }, { name: "party", value: 2 }]);
  await memory.dequeueItems({ ...queue, readId: data.readId });
  assert.match((await memory.flushAllQueues({ universeId })).data.path, /^cloud\/v2\/universes\/1\/memory-store\/operations\//);
  assert.deepEqual((await memory.readQueueItems({ ...queue, limit: 1 })).data.items, []);
});

test("messaging", async () => {
  assert.equal((await messaging.publishMessage({ universeId, topic: "news", message: { headline: "hello" } })).data, true);
  await fails(messaging.publishMessage({ universeId, topic: "news", message: { headline: "x".repeat(1024) } }), 400);
});

test("Luau execution", async () => {
  const script = `print("reading")\nreturn (game:GetService("DataStoreService"):GetDataStore("Old"):GetAsync("count"))`;
  for (const version of [undefined, 3]) {
    const { data: created } = await luau.executeLuau({ universeId, placeId: 7, version, script });
    assert.equal(created.state, "PROCESSING");
    let task = (await luau.luauExecutionTask(created)).data;
    while (task.state === "PROCESSING") task = await sleep(20, (await luau.luauExecutionTask(created)).data);
    assert.deepEqual(task.output, { results: [4] });
    assert.deepEqual((await luau.listLuauExecutionLogs(created)).data[0]?.messages, ["reading"]);
  }
});

test("another universe is refused", () => fails(standardV2.listStandardDataStores({ universeId: 2 }), 403));
