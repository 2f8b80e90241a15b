package opencloud

import "github.com/sandstore/sandstore/stores/wire"

type dataStore struct {
	Path       string `json:"path"`
	CreateTime string `json:"createTime"`
	ExpireTime string `json:"expireTime,omitempty"`
	State      string `json:"state"`
	ID         string `json:"id"`
}

func (c *call) storePath(name string) string { return c.universe.path + "/data-stores/" + escape(name) }

func (c *call) dataStore(e *wire.Entry) dataStore {
	store := dataStore{Path: c.storePath(e.Key), CreateTime: timestamp(e.Version.Created), State: state(e), ID: e.Key}
	if e.Deleted {
		store.ExpireTime = timestamp(e.Expires)
	}
	return store
}

func state(e *wire.Entry) string {
	if e.Deleted {
		return "DELETED"
	}
	return "ACTIVE"
}

func listStores(c *call) (any, error) {
	req := &wire.Request{
		Op: wire.OpListStores, Method: wire.ListDataStoresAsync,
		Query: &wire.Query{Prefix: c.prefixFilter(), ShowDeleted: c.flag("showDeleted")},
	}
	next := c.turnPage(req, storePages)
	if err := c.apply(req); err != nil {
		return nil, err
	}
	return struct {
		DataStores []dataStore `json:"dataStores"`
		Next       string      `json:"nextPageToken,omitempty"`
	}{each(c, c.dataStore), next()}, nil
}

func deleteStore(c *call) (any, error) { return markStore(c, wire.OpDeleteStore, wire.DeleteDataStore) }

func undeleteStore(c *call) (any, error) {
	c.decode(0, &empty{})
	return markStore(c, wire.OpRestoreStore, wire.UndeleteDataStore)
}

func markStore(c *call, op wire.Op, method wire.Method) (any, error) {
	if err := c.fetch(&wire.Request{Op: op, Method: method, Name: c.segment("{name}")}, errNoStore); err != nil {
		return nil, err
	}
	return c.dataStore(&c.reply.Entry), nil
}

func snapshotStores(c *call) (any, error) {
	c.decode(0, &empty{})
	if err := c.apply(&wire.Request{Op: wire.OpSnapshot, Method: wire.SnapshotDataStores}); err != nil {
		return nil, err
	}
	return struct {
		Taken bool   `json:"newSnapshotTaken"`
		Time  string `json:"latestSnapshotTime"`
	}{c.reply.Found, timestamp(c.reply.Version.Updated)}, nil
}
