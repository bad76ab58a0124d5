package store

// CopyVersions gives a document the earlier versions of another, with their
// times, reasons and names. It leaves out those that the document has already,
// so it can be repeated after an error.
func (p *Profile) CopyVersions(from, to string) error {
	var infos []versionInfo
	if err := p.view(from, MaxWait, func(r *record) (err error) {
		infos, err = r.versions()
		return err
	}); err != nil {
		return err
	}
	for len(infos) > 0 {
		texts, err := p.someVersionTexts(from, infos)
		if err != nil {
			return err
		}
		if _, err := p.update("copy", to, func(r *record) error { return r.addMissing(infos, texts) }); err != nil {
			return err
		}
		infos = infos[len(texts):]
	}
	return nil
}

// someVersionTexts reads as many of the first versions as fit into memory with ease.
func (p *Profile) someVersionTexts(id string, infos []versionInfo) (texts []string, err error) {
	const batchBytes = 32 << 20
	err = p.view(id, MaxWait, func(r *record) error {
		for size := 0; size < batchBytes && len(texts) < len(infos); {
			info, err := r.version(infos[len(texts)].ID)
			if err != nil {
				return err
			}
			text, err := r.versionText(info)
			if err != nil {
				return err
			}
			texts, size = append(texts, string(text)), size+len(text)
		}
		return nil
	})
	return texts, err
}

func (r *record) addMissing(infos []versionInfo, texts []string) error {
	present, err := r.versions()
	if err != nil {
		return err
	}
	has := map[versionInfo]bool{}
	for _, info := range present {
		info.ID = 0
		has[info] = true
	}
	for i, text := range texts {
		info := infos[i]
		if info.ID = 0; has[info] {
			continue
		}
		if _, err := r.addVersion(readOnlyBytes(text), info.Version); err != nil {
			return err
		}
	}
	return nil
}
