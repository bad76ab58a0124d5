package tracker

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"werkbaum/internal/live"
)

// The reasons for which an account is refused.
var (
	ErrUnknownKind = errors.New("the tracker must be one of " + KindNames())
	ErrBadAddress  = errors.New("a tracker's address must begin with https, or be on this computer")
)

// Account is a site that the user has signed in to. It holds no secret.
type Account struct {
	KindName string `json:"kind"`
	// API is the only address to which the token is ever sent.
	API string `json:"api"`
	// Web is where the tickets' pages are.
	Web string `json:"web"`
}

// NewAccount reads the addresses as a user types them. The second is for a
// site whose pages are on another host than its API, and is mostly empty.
func NewAccount(kindName, address, web string) (account Account, err error) {
	account.KindName = strings.ToLower(kindName)
	kind, known := account.kind()
	if !known {
		return account, fmt.Errorf("%w, not %q", ErrUnknownKind, kindName)
	}
	if address, err = parseSite(address); err != nil {
		return account, err
	}
	account.API, account.Web = kind.locate(address)
	if web != "" {
		account.Web, err = parseSite(web)
	}
	return account, err
}

// parseSite refuses plain HTTP beyond this computer, where anybody could read the token.
func parseSite(text string) (string, error) {
	address, err := live.ParseServer(text)
	if err != nil {
		return "", ErrBadAddress
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "https" && !live.IsLoopback(parsed.Hostname()) {
		return "", ErrBadAddress
	}
	return address, nil
}

func (a Account) kind() (Kind, bool) {
	at := slices.IndexFunc(Kinds, func(kind Kind) bool { return kind.Name == a.KindName })
	return Kinds[max(at, 0)], at >= 0
}

// Kind is the program that runs on the site.
func (a Account) Kind() Kind {
	kind, _ := a.kind()
	return kind
}

// Host names the site in messages.
func (a Account) Host() string {
	_, rest, _ := strings.Cut(a.Web, "://")
	return rest
}

// Typed returns the addresses from which NewAccount makes this account again.
func (a Account) Typed() (address, web string) {
	if api, _ := a.Kind().locate(a.Web); api == a.API {
		return a.Web, ""
	}
	return a.API, a.Web
}

// IsAt reports whether an address that a user typed means this account.
func (a Account) IsAt(address string) bool {
	other, err := NewAccount(a.KindName, address, "")
	return err == nil && (other.API == a.API || other.Web == a.Web)
}

// pathBelow returns the segments of a link's path, if it leads to one of the site's pages.
func (a Account) pathBelow(link string) []string {
	parsed, err := url.Parse(link)
	site, siteErr := url.Parse(a.Web)
	if err != nil || siteErr != nil || !strings.EqualFold(parsed.Host, site.Host) {
		return nil
	}
	rest, below := strings.CutPrefix(parsed.Path, site.Path+"/")
	if !below {
		return nil
	}
	return strings.Split(rest, "/")
}

// Setting is the key under which a profile's settings list its accounts.
const Setting = "trackers"

// decodeAccounts reads that setting, less what it cannot use.
func decodeAccounts(setting string) (accounts []Account) {
	if json.Unmarshal([]byte(setting), &accounts) != nil {
		return nil
	}
	return slices.DeleteFunc(accounts, func(a Account) bool {
		_, known := a.kind()
		_, err := parseSite(a.API)
		return !known || err != nil
	})
}

// encodeAccounts is the reverse of decodeAccounts.
func encodeAccounts(accounts []Account) string {
	data, _ := json.Marshal(accounts) // strings always can be
	return string(data)
}
