package tracker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/zalando/go-keyring"
)

// The variables by which a script names its tracker.
const (
	Variable      = "WERKBAUM_TRACKER"
	TokenVariable = "WERKBAUM_TRACKER_TOKEN"
)

// keyringService is the name under which the keyring holds the tokens, one for each API.
const keyringService = "Werkbaum"

// ErrNoKeyring says that a token could not be stored, and so lasts only as long as this process.
var ErrNoKeyring = errors.New("the system has no keyring that could keep the token")

// Settings is where the list of accounts is kept: the profile.
type Settings interface {
	All() (map[string]string, error)
	Set(map[string]string) error
}

// Site is an account, ready for requests.
type Site struct {
	Account
	Tracker
}

// Accounts signs in and out. Its calls block, and any goroutine may make them.
type Accounts struct {
	Profile Settings

	mutex sync.Mutex
	// unkept are the sites whose token only this process has.
	unkept Sites
}

// FromEnvironment returns the site that the variables name, if they do.
func FromEnvironment() (Sites, error) {
	value := os.Getenv(Variable)
	if value == "" {
		return nil, nil
	}
	kind, address, _ := strings.Cut(value, "=")
	account, err := NewAccount(kind, address, "")
	if err != nil {
		return nil, fmt.Errorf("%s must be KIND=URL: %w", Variable, err)
	}
	token := strings.TrimSpace(os.Getenv(TokenVariable))
	if token == "" {
		return nil, fmt.Errorf("%s is set, but %s is not", Variable, TokenVariable)
	}
	return Sites{withToken(account, token)}, nil
}

func connect(account Account, token func() (string, error)) Site {
	return Site{account, account.Kind().connect(newClient(account, token))}
}

func withToken(account Account, token string) Site {
	return connect(account, func() (string, error) { return token, nil })
}

// withKeyring asks the keyring only at the first request, since it may ask the user for a password.
func withKeyring(account Account) Site {
	return connect(account, sync.OnceValues(func() (string, error) {
		token, err := keyring.Get(keyringService, account.API)
		if err != nil {
			return "", ErrSignedOut
		}
		return token, nil
	}))
}

// Sites returns all that the user is signed in to. It makes no request.
func (a *Accounts) Sites() (Sites, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	sites, err := FromEnvironment()
	if err != nil {
		return nil, err
	}
	sites = append(sites, a.unkept...)
	listed, err := a.Listed()
	for _, account := range listed {
		if !slices.ContainsFunc(sites, func(site Site) bool { return site.API == account.API }) {
			sites = append(sites, withKeyring(account))
		}
	}
	return sites, err
}

// Listed returns the accounts that the profile remembers.
func (a *Accounts) Listed() ([]Account, error) {
	settings, err := a.Profile.All()
	return decodeAccounts(settings[Setting]), err
}

// SignIn checks the credentials with the tracker, and keeps the token.
// After ErrNoKeyring the account works all the same, until the process ends.
func (a *Accounts) SignIn(ctx context.Context, account Account, credentials Credentials) error {
	if !account.Kind().Password {
		credentials.Secret = strings.TrimSpace(credentials.Secret)
	}
	token, err := withToken(account, credentials.Secret).SignIn(ctx, credentials)
	if err != nil {
		return err
	}
	kept := keyring.Set(keyringService, account.API, token) == nil

	a.mutex.Lock()
	defer a.mutex.Unlock()
	others, err := a.without(account)
	if !kept {
		a.unkept = append(a.unkept, withToken(account, token))
		return ErrNoKeyring
	}
	if err != nil {
		return err
	}
	return a.list(append(others, account))
}

// SignOut forgets an account and its token.
func (a *Accounts) SignOut(account Account) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if slices.ContainsFunc(a.unkept, func(site Site) bool { return site.API == account.API }) {
		_, err := a.without(account)
		return err
	}
	if err := keyring.Delete(keyringService, account.API); err != nil && !errors.Is(err, keyring.ErrNotFound) {
		return fmt.Errorf("the token is still in the keyring: %w", err)
	}
	others, err := a.without(account)
	if err != nil {
		return err
	}
	return a.list(others)
}

// without drops this process's token for the account, and returns the profile's other accounts.
func (a *Accounts) without(account Account) ([]Account, error) {
	a.unkept = slices.DeleteFunc(a.unkept, func(site Site) bool { return site.API == account.API })
	listed, err := a.Listed()
	return slices.DeleteFunc(listed, func(other Account) bool { return other.API == account.API }), err
}

func (a *Accounts) list(accounts []Account) error {
	return a.Profile.Set(map[string]string{Setting: encodeAccounts(accounts)})
}
