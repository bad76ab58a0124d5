package store

// ClientRecord is what one client of a live document must find again after a
// crash. The store does not interpret it.
type ClientRecord struct {
	ID   string
	Data []byte // empty: there is no record
	// Rescues become earlier versions in the transaction that stores the record,
	// so a text that leaves the record is never nowhere.
	Rescues []Rescue
}

// Rescue is a text to keep as an earlier version.
type Rescue struct {
	Text   string
	Reason Reason
}

var dataKey = []byte("data")

// PutClient stores a client's record, or removes it if it has no data.
func (p *Profile) PutClient(id string, client ClientRecord) error {
	return p.withRoom(id, len(client.Data), func() error {
		_, err := p.update("client", id, func(r *record) error { return r.putClient(client) })
		return err
	})
}

// DeleteClient removes a client's record, if there is one.
func (p *Profile) DeleteClient(id, client string) error {
	return p.PutClient(id, ClientRecord{ID: client})
}

// Client returns the data of a client's record, or nil. Read it after taking
// the lock at ClientLockPath: until then its owner may still change it.
func (p *Profile) Client(id, client string) (data []byte, err error) {
	err = p.view(id, MaxWait, func(r *record) error {
		stored, err := r.clientData(client)
		data = append(data, stored...)
		return err
	})
	return data, err
}

// Clients returns the ids of the clients that have a record, sorted.
func (p *Profile) Clients(id string) (ids []string, err error) {
	err = p.view(id, MaxWait, func(r *record) error {
		clients := r.tx.Bucket(clientsBucket)
		if clients == nil {
			return nil
		}
		return clients.ForEachBucket(func(name []byte) error {
			ids = append(ids, string(name))
			return nil
		})
	})
	return ids, err
}

func (r *record) putClient(client ClientRecord) error {
	for _, rescue := range client.Rescues {
		if _, err := r.addVersion(readOnlyBytes(rescue.Text), Version{Reason: rescue.Reason, Time: r.now}); err != nil {
			return err
		}
	}
	clients, err := r.tx.CreateBucketIfNotExists(clientsBucket)
	if err != nil {
		return err
	}
	name := []byte(client.ID)
	if len(client.Data) == 0 {
		if clients.Bucket(name) == nil {
			return nil
		}
		r.dirty = true
		delete(r.head.Clients, client.ID)
		return clients.DeleteBucket(name)
	}
	bucket, err := clients.CreateBucketIfNotExists(name)
	if err != nil {
		return err
	}
	if r.head.Clients == nil {
		r.head.Clients = map[string]uint32{}
	}
	r.head.Clients[client.ID] = checksum(client.Data)
	return r.put(bucket, dataKey, client.Data)
}
