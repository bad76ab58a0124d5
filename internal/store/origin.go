package store

// A merge with a changed file needs the text that both sides started from. It
// is kept from the first edit on, since until then it is the text itself.

var (
	originBucket = []byte("origin")
	hashKey      = []byte("hash")
)

// OriginText returns the text that a document's Origin describes, if the
// profile still has it.
func (p *Profile) OriginText(id string) (text string, found bool, err error) {
	err = p.view(id, MaxWait, func(r *record) error {
		for _, name := range [][]byte{originBucket, textBucket} {
			if bucket := r.tx.Bucket(name); bucket != nil && !found {
				text = string(bucket.Get(textKey))
				found = Hash(text) == r.origin.Hash
			}
		}
		return nil
	})
	if !found {
		text = ""
	}
	return text, found, err
}

// keepOrigin stores the origin's text apart if the write leaves it nowhere else.
func (r *record) keepOrigin(w Write) error {
	hash, text := r.origin.Hash, r.tx.Bucket(textBucket).Get(textKey)
	if w.Origin != nil && w.Origin.Hash != hash {
		hash, text = w.Origin.Hash, readOnlyBytes(w.OriginText)
	}
	bucket := r.tx.Bucket(originBucket)
	switch {
	case hash == "" || r.meta.Kind == Shipped:
		return nil
	case bucket != nil && string(bucket.Get(hashKey)) == hash:
		return nil
	case string(text) == w.Text || Hash(string(text)) != hash:
		return r.drop(originBucket)
	}
	bucket, err := r.tx.CreateBucketIfNotExists(originBucket)
	if err != nil {
		return err
	}
	if err := r.put(bucket, hashKey, []byte(hash)); err != nil {
		return err
	}
	return r.put(bucket, textKey, text)
}
