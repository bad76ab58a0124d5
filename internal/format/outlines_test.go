package format_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"werkbaum/internal/format"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/format/pasted"
)

func TestEverydayFiles(t *testing.T) {
	for name, e := range map[string]example{
		"bullets.md":  {want: "Garden\n  - [x] Fence\n  - [x] Gate\n  - [ ] Lawn"},
		"headings.md": {want: "Garden\n  - Beds\n    - [ ] Dig\n  - Lawn\n    - [ ] Sow"},
		"numbered.csv": {notes: "Office move, as of March", want: `
Premises
  - [x] Sign the lease @Anna &days.1.5 &due.2027-02-15
  - [~] Paint; then clean @Ben &days.3 &due.2027-03-01
IT
  - Fix bug "#412" "(M)" @Ben &days.2`},
		"parents.csv":     {want: "House\n  - Foundations\n    - Pour the slab\n  - Roof"},
		"staircase.csv":   {want: "Kite\n  - Frame\n    - Cut the spars &days.2\n  - Sail &days.3"},
		"pasted-list.txt": {want: "Premises\n  - Sign the lease\n  - Paint\n    - Buy paint\nIT\n  - Order the line"},
	} {
		file, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		e.name, e.file = name, string(file)
		run(t, filepath.Ext(name)[1:], []example{e})
	}
}

func TestMarkdown(t *testing.T) {
	run(t, "md", []example{
		{name: "every bullet", file: "- A\n+ B\n* C\n1) D\n• E\n  a. F\n  iv) G", want: "A\nB\nC\nD\nE\n  - F\n  - G"},
		{name: "indented by eye", file: "1. A\n  - B\n\t\t- C\n - D", want: "A\n  - B\n    - C\nD"},
		{name: "underlined headings", file: "A\n===\nB\n---\n- C\n\n---\n\n### D ##", want: "A\n  - B\n    - C\n    - D"},
		{name: "boxes", file: "- [X] A\n- [/] B\n- [-] C\n- ~~D~~\n- [x](https://e.org)\n[ ] F", want: "[x] A\n[~] B\n[-] C\n[-] D\nx https://e.org\n[ ] F"},
		{
			name: "marks go and the first link stays", notes: "pictures (1)",
			file: "- **A** _b_ `c*` ![p](p.png) [d](https://d.org) [e][ref] <b>f</b> List<T> &amp; \\*\n\n[ref]: https://e.org",
			want: "A b c* d e f List<T> & * https://d.org\n  \" https://e.org",
		},
		{
			name: "paragraphs", file: "Before.\n\n# A\nOne\nline.  \nTwo [x](https://x.org).\n- B\n  wraps\n\n  Of B.\n\nOf A.",
			want: "A\n  \" Before.\n  \" \n  \" One line.\n  \" Two x (https://x.org).\n  \" \n  \" Of A.\n  - B wraps\n    \" Of B.",
		},
		{name: "code is no list", file: "# A\n```sh\n# b\n- c\n```\n<!-- \n- d\n-->", want: "A\n  \" # b\n  \" - c", notes: "comments (1)"},
		{name: "sentences are no items", file: "# A\nA. Smith said so.\n\nz. B. hier\n\n1.5 litres", want: "A\n  \" A. Smith said so.\n  \" \n  \" z. B. hier\n  \" \n  \" 1.5 litres"},
		{name: "a title", file: "---\ntitle: \"T\"\ndraft: true\n---\n## A\n## B", want: "T\n  - A\n  - B", notes: "front matter"},
		{name: "a rule at the top", file: "---\n- A\n---\n- B", want: "A\nB"},
		{name: "tokens stay text", file: "- Fix #412 (M) @ 50%% off", want: `Fix "#412" "(M)" @ 50% % off`},
		{name: "Windows", file: "\ufeff# A\r\n- [x] B\r\n", want: "A\n  - [x] B"},
		{name: "an encoding", file: "- Caf\xe9", options: foreign.Options{Encoding: "windows-1252"}, want: "Café"},
		{name: "other bytes", file: "- A\n- Caf\xe9", err: "line 2: not UTF-8 text: use an option such as --encoding"},
		{name: "open code", file: "# A\n```\n- B", err: "line 2: ``` is never closed"},
		{name: "only prose", file: "Dear all,\n\nhello.", err: "nothing to make a node of"},
	})
}

func TestOrg(t *testing.T) {
	run(t, "org", []example{
		{
			name: "headlines", notes: "drawers (1)",
			file: "#+TITLE: T\n#+TODO: NEU(n) WAIT | OK KILL\n* TODO [#A] *A* [1/2] :home:@town:\n  DEADLINE: <2027-03-31 Wed> SCHEDULED: <2027-03-01 Mon +1w>\n" +
				"  :PROPERTIES:\n  :ID: 1\n  :END:\n  A /note/.\n*** OK [[https://b.org][B]]\n** NEU C\n* CANCELLED D\n* TODOS",
			want: `
T
  - [ ] A &home &town &priority-A &start.2027-03-01 &due.2027-03-31
    " A note.
    - [x] B https://b.org
    - [ ] C
  - [-] D
  - TODOS`,
		},
		{name: "lists", file: "* A\n- B\n  wraps\n  1. C\n* D\nFirst:\n- [X] E\n- [-] F", want: "A\n  - B wraps\n    - C\nD\n  \" First:\n  - [x] E\n  - [~] F"},
		{name: "a list in prose", file: "* A\nBecause:\n- b\n#+BEGIN_SRC\n- c\n#+END_SRC", want: "A\n  \" Because:\n  \" - b\n  \" - c"},
	})
}

func TestOPML(t *testing.T) {
	run(t, "opml", []example{
		{
			name: "attributes", notes: "other fields (Cost)",
			file: `<opml><body><outline text="&lt;b&gt;A&lt;/b&gt; &amp;amp; List&lt;T&gt;" _note="One&#10;Two" Owner="Ann" Cost="5">
				<outline text="&lt;a href=&quot;https://b.org&quot;&gt;B&lt;/a&gt;" _complete="true"/><outline title="C" url="https://c.org"/></outline></body></opml>`,
			want: "A & List<T> @Ann\n  \" One\n  \" Two\n  \" Cost: 5\n  - [x] B https://b.org\n  - C https://c.org",
		},
		{name: "a tick wins", file: `<opml><outline text="A" status="in-progress" _complete="true"/></opml>`, want: "[x] A"},
		{name: "its header's encoding", file: "<?xml version='1.0' encoding='ISO-8859-1'?><opml><outline text='Caf\xe9'/></opml>", want: "Café"},
		{name: "cut short", file: "<opml>\n<outline text='A'>\n", err: "line 3: the file is broken"},
		{name: "other XML", file: "<rss/>", err: "this holds <rss>, but only OPML"},
		{name: "entities of its own", file: `<!DOCTYPE opml [<!ENTITY e SYSTEM "other.txt">]><opml><outline text="&e;"/></opml>`, err: "&e;"},
	})
}

func TestFreeplane(t *testing.T) {
	run(t, "mm", []example{
		{
			name: "a branch behind a password", notes: "encrypted branches (Pay)",
			file: `<map><node TEXT="A"><node TEXT="Pay" ENCRYPTED_CONTENT="qfZ0 8Hc="/></node></map>`, want: "A\n  - Pay",
		},
		{
			name: "a map", notes: "icons (1), arrows (1)",
			file: `<map><node TEXT="A&#xa;a" LINK="https://a.org"><hook NAME="MapStyle"><map_styles><stylenode TEXT="s"><icon BUILTIN="button_ok"/></stylenode></map_styles></hook>
				<node><richcontent TYPE="NODE"><html><head><style>p {}</style></head><body><p>B&nbsp;<b>b</b></p></body></html></richcontent><icon BUILTIN="button_ok"/></node>
				<node TEXT="C" LINK="#ID_1"><icon BUILTIN="idea"/><arrowlink DESTINATION="ID_1"/></node>
				<richcontent TYPE="NOTE"><html><body><p>One</p><p>Two<br/>Three</p></body></html></richcontent></node></map>`,
			want: "A a https://a.org\n  \" One\n  \" Two\n  \" Three\n  - [x] B b\n  - C",
		},
		{name: "broken", file: "<map>\n<node TEXT='A'></map>", err: "line 2: the file is broken"},
	})
	if file := written(t, format.All.Named("mm"), "- [ ] =1+1\n\" =2+2"); strings.Contains(file, `"=1`) || strings.Contains(file, ">=2") {
		t.Errorf("Freeplane would run a formula in %s", file)
	}
}

func TestPlantUML(t *testing.T) {
	run(t, "puml", []example{
		{
			name: "a breakdown", notes: "comments (1)",
			file: "@startwbs\n<style>\n* {\n}\n</style>\n/' * no\n'/\n*[#red] **A** <color:blue>a</color><&flag>\n**< B <<done>>\n**_ [[https://c.org C]]\n" +
				"**:D\nmore;\n**_\n*** \"E\" as e\n@endwbs",
			want: "A a\n  - [x] B\n  - C https://c.org\n  - D\n    \" more\n  - E",
		},
		{name: "a mind map", file: "@startmindmap\n+ A\n++ B\nleft side\n-- C\n@endmindmap", want: "A\n  - B\n  - C"},
		{name: "indented", file: "@startmindmap\n* A\n\t* B\\nb\n\t\t* C\n@endmindmap", want: "A\n  - B b\n    - C"},
		{name: "another diagram", file: "\n@startgantt\n@endgantt", err: "line 2: this holds @startgantt"},
		{name: "cut short", file: "@startwbs\n* A", err: "line 1: @startwbs is never closed"},
	})
}

func TestMermaid(t *testing.T) {
	run(t, "mmd", []example{
		{
			name: "shapes", notes: "icons (1)",
			file: "mindmap\n  root((A<br/>a))\n    b[B]\n    ::icon(fa fa-book)\n      c))C((\n    :::urgent large\n    d{{D #quot;d#quot;}}\n    Paint (white)\n    f[\"`**F**\n  f`\"]",
			want: "A a\n  - B\n    - C\n  - D \"d\"\n  - Paint (white)\n  - F f",
		},
		{name: "another diagram", file: "%%{init: {}}%%\nflowchart TD\n A --> B", err: "line 2: this holds flowchart"},
	})
}

func TestMSProject(t *testing.T) {
	const project = `<Project xmlns="http://schemas.microsoft.com/project"><MinutesPerDay>420</MinutesPerDay><Tasks>
<Task><UID>0</UID><Name>File</Name><OutlineLevel>0</OutlineLevel></Task>
<Task><UID>1</UID><Name>A</Name><OutlineLevel>1</OutlineLevel><Duration>PT70H0M0S</Duration><Notes>Note</Notes></Task>
<Task><UID>2</UID><Name>B</Name><OutlineLevel>2</OutlineLevel><Duration>PT10H30M0S</Duration><PercentComplete>100</PercentComplete>
 <Baseline><Duration>PT99H0M0S</Duration></Baseline></Task>
<Task><UID>3</UID><IsNull>1</IsNull></Task>
<Task><UID>4</UID><Name>C</Name><OutlineLevel>2</OutlineLevel><Duration>PT7H0M0S</Duration><Work>PT14H0M0S</Work><PercentComplete>10</PercentComplete>
 <Deadline>2027-03-31T17:00:00</Deadline><PredecessorLink><PredecessorUID>2</PredecessorUID><Type>1</Type><LinkLag>4800</LinkLag></PredecessorLink></Task>
<Task><UID>5</UID><Name>D</Name><OutlineLevel>1</OutlineLevel><Duration>PT48H0M0S</Duration><DurationFormat>8</DurationFormat>
 <PredecessorLink><PredecessorUID>4</PredecessorUID><Type>3</Type></PredecessorLink></Task></Tasks>
<Resources><Resource><UID>1</UID><Name>Ann Lee</Name></Resource><Resource><UID>2</UID><Name>Sand</Name><Type>0</Type></Resource></Resources>
<Assignments><Assignment><TaskUID>4</TaskUID><ResourceUID>1</ResourceUID></Assignment>
<Assignment><TaskUID>4</TaskUID><ResourceUID>2</ResourceUID></Assignment></Assignments></Project>`
	run(t, "xml", []example{
		{name: "a project", file: project, notes: "lags between tasks (1), dependencies other than finish to start (1), costs and material (1)", want: `
A
  " Note
  - [x] #b: B &days.1.5
  - [~] C @Ann-Lee &days.2 &due.2027-03-31 :#b
[ ] D &days.2`},
		{name: "cut short", file: project[:300], err: "line 4: the file is broken"},
		{name: "Maven", file: "<project/>", err: "this holds <project>, but only MS Project XML"},
	})
	run(t, "mpp", []example{{name: "its own format", err: ".mpp files cannot be read: save it as XML"}})
}

func TestMSProjectHasTheForecast(t *testing.T) {
	file := written(t, format.All.Named("xml"), "%%! away: 2027-03-03\nAll @ann\n - #a: A &days.1.5\n - B &days.4 :#a")
	for _, want := range []string{
		"<Start>2027-03-01T08:00:00</Start><Finish>2027-03-02T12:00:00</Finish><Duration>PT12H0M0S",
		"<Start>2027-03-02T13:00:00</Start><Finish>2027-03-09T12:00:00</Finish><Duration>PT32H0M0S",
		"<PredecessorUID>2</PredecessorUID>", "<TaskUID>3</TaskUID><ResourceUID>1</ResourceUID>", "<FromDate>2027-03-03",
	} {
		if !strings.Contains(file, want) {
			t.Errorf("%s is not in\n%s", want, file)
		}
	}
}

func TestPasted(t *testing.T) {
	examples := []example{
		{name: "levels by their markers", file: "1.\tA\na.\tB\ni.\tC\nii.\tD\nb.\tE\n2.\tF", want: "A\n  - B\n    - C\n    - D\n  - E\nF"},
		{name: "the letter i", file: "g) A\nh) B\ni) C", want: "A\nB\nC"},
		{name: "Word's bullets", file: "Plan\n•\tA\no\tB\n\uf0a7\tC\n•\tD", want: "Plan\n  - A\n    - B\n      - C\n  - D"},
		{name: "outline numbers", file: "1. A\n1.1 B\n1.1.1 C\nMore.\n1.2 D\n2. E", want: "A\n  - B\n    - C\n      \" More.\n  - D\nE"},
		{name: "numbers without a dot", file: "1 A\n1.1 B\n2 C\n2.1 D", want: "A\n  - B\nC\n  - D"},
		{name: "Markdown", file: "## A\n- [x] **B**\n- C", want: "A\n  - [x] B\n  - C"},
		{name: "rows with a header", file: "Task\tDays\nA\t2\nB\t3", want: "A &days.2\nB &days.3"},
		{name: "rows without", file: "1\tA\tAnn\n1.1\t\"B\" b\t", want: "A\n  \" Ann\n  - \"B\" b", notes: "other fields"},
		{name: "a staircase", file: "A\t\t\n\tB\t\n\t\tC\n\tD\t", want: "A\n  - B\n    - C\n  - D"},
	}
	run(t, "txt", examples)
	for _, e := range examples {
		if !pasted.Resembles(e.file) {
			t.Errorf("%s: a plain paste would not offer it", e.name)
		}
	}
	for _, text := range []string{"", "• One line", "Dear all,\nhello.", "- [x] A (S)\n\t+ B @ann\n\t| C", "A\n  B\n\tC"} {
		if pasted.Resembles(text) {
			t.Errorf("a plain paste of %q would offer it", text)
		}
	}
}
