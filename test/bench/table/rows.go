package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type row struct{ what, measured, beside, target, verdict string }

// isEmpty reports whether its first figure was not measured.
func (r row) isEmpty() bool { return strings.HasPrefix(r.measured, figures{math.NaN()}.String()) }

func markdown(rows []row) string {
	var table strings.Builder
	table.WriteString("| 220 / 2,200 / 22,000 nodes | Werkbaum | Beside it | Target | |\n|---|---|---|---|---|\n")
	for _, r := range rows {
		fmt.Fprintf(&table, "| %s | %s | %s | %s | %s |\n", r.what, r.measured, r.beside, r.target, r.verdict)
	}
	return table.String()
}

func atMost(what string, got figures, unit string, most ...float64) row {
	return row{what, fmt.Sprint(got, " ", unit), "", fmt.Sprint(figures(most), " ", unit), judge(got.minus(most))}
}

func (r row) besideEmpty(empty figures, unit string) row {
	r.beside = fmt.Sprint("empty window: ", empty, " ", unit)
	return r
}

func aboveEmpty(what string, got, empty figures, unit string, most ...float64) row {
	r := atMost(what, got.minus(empty), unit+" more", most...).besideEmpty(empty, unit)
	r.measured = fmt.Sprint(got, " ", unit, ", which is ", r.measured)
	return r
}

func atTheLimit(what string, r results, benchmark string) row {
	measured := fmt.Sprint(r.get(benchmark+" character-p50-ms"), " ms, ", r.get(benchmark+" peak-MB"), " MB")
	return row{what: what + ": key press to the new character, and most memory", measured: measured}
}

func rows(r results) []row { return slices.Concat(windowRows(r), partRows(r)) }

// windowRows are those of the real program.
func windowRows(r results) []row {
	frame := r.get("KeyToFrame/empty frame-p50-ms")
	early, late := r.bySize("Memory/nodes=%d early-MB"), r.bySize("Memory/nodes=%d late-MB")
	ours, theirs := r.bySize("Export/werkbaum/nodes=%d export-p50-ms"), r.bySize("Export/plantuml/nodes=%d export-p50-ms")
	return []row{
		aboveEmpty("key press to a frame with the new diagram", r.bySize("KeyToFrame/diagram/nodes=%d picture-p50-ms"), frame, "ms", 12, 12, 30),
		aboveEmpty("the same in Tasks", r.bySize("KeyToFrame/tasks/nodes=%d picture-p50-ms"), frame, "ms", 12, 12, 30),
		aboveEmpty("the same in Timeline", r.bySize("KeyToFrame/timeline/nodes=%d picture-p50-ms"), frame, "ms", 12, 12, 30),
		aboveEmpty("key press to a frame with the new character", r.bySize("KeyToFrame/diagram/nodes=%d character-p50-ms"), frame, "ms", 15),
		atMost("memory of a window, while typing", late, "MB", 200, 215, 300).besideEmpty(r.get("Memory/empty late-MB"), "MB"),
		atMost("its growth over 10,000 edits", late.minus(early).over(early).over(figures{0.01}), "%", 5),
		{
			"`export` to SVG, whole process", fmt.Sprint(ours, " ms, which is ", theirs.over(ours), " times faster"),
			fmt.Sprint("PlantUML: ", theirs.over(figures{1000}), " s"), "50 times faster", judge(figures{50, 50, 50}.minus(theirs.over(ours))),
		},
		atMost("`export` to PNG, 2,200 nodes with descriptions, CPU time of the process", r.get("PNG cpu-p50-ms"), "ms", 600),
		atMost("`report` as PDF, 233 nodes with descriptions and 200 commits, whole process", r.get("Report report-p50-ms"), "ms", 2000),
		atMost("`set` on a file of 233 nodes with descriptions, whole process", r.get("Set set-p50-ms"), "ms", 30),
		atMost("22,000 nodes coming in, whole process, slowest format", r.largest("import-p50-ms", "Import/"), "ms", 1000),
		atMost("its most memory, largest format", r.largest("peak-MB", "Import/"), "MB", 300),
		atMost("key press to stored durably, 95th percentile", r.get("KeyToStored stored-p95-ms"), "ms", 20),
		atMost("stored, to known in another window, 95th percentile", r.get("StoredToKnown known-p95-ms"), "ms", 20),
		{what: "stored, to that window's new diagram, 95th percentile", measured: fmt.Sprint(r.get("StoredToKnown shown-p95-ms"), " ms")},
		atMost("holder gone, to waiter editable", r.get("HolderGone editable-p50-ms"), "ms", 100),
		aboveEmpty("start to editable, with 1,000 documents", r.get("Start/werkbaum ready-p50-ms"), r.get("Start/empty ready-p50-ms"), "ms", 200),
		aboveEmpty("idle window, of one core", r.get("Idle percent"), r.get("Idle empty-percent"), "%", 0.5),
		atMost("idle window, written to disk", r.get("Idle bytes-written"), "bytes", 0),
		atTheLimit("500,000 nodes", r, "Limits/lines"),
		atTheLimit("one line of 32 MiB", r, "Limits/line"),
	}
}

// partRows are those of single packages, without a display.
func partRows(r results) []row {
	return []row{
		atMost("text to scene", r.bySize("TextToScene/nodes=%d/full=true ms"), "ms", 2, 16, 160),
		atMost("of that, days of work and states", r.bySize("Work/nodes=%d ms").over(r.bySize("TextToScene/nodes=%d/full=true ms")).over(figures{0.01}), "%", 10),
		{what: "a key in a label to what is in sight, slowest view", measured: fmt.Sprint(r.bySize("Key/diagram/nodes=%d ms").
			with(r.bySize("Key/tasks/nodes=%d ms"), math.Max).with(r.bySize("Key/timeline/nodes=%d ms"), math.Max), " ms")},
		atMost("a forecast with its trials", r.bySize("Forecast/nodes=%d ms"), "ms", 50, 500, 5000),
		atMost("painting a pan or zoom frame, at the slowest zoom", r.slowest("Frame/nodes=220/", "Frame/nodes=2200/", "Frame/nodes=22000/"), "ms", 16),
		atMost("cheapest path with 60 coupled choices, slowest of three plans", r.slowest("SixtyChoices/"), "ms", 100),
		atMost("UI thread in 110,000 lines: a letter / Enter and a letter / Tab / a letter in a wrapped line",
			r.get("Keystroke/letter ms", "Keystroke/Enter_and_a_letter ms", "Keystroke/Tab ms", "Keystroke/letter_in_a_wrapped_line ms"), "ms", 8),
		atMost("difference of two texts", r.bySize("Change/difference/nodes=%d ms"), "ms", 20, 20, 250),
		atMost("merge of three texts", r.bySize("Change/merge/nodes=%d ms"), "ms", 20, 20, 250),
		atMost("language server: a change to its warnings, 2,200 nodes", r.get("Diagnostics ms"), "ms", 20),
		atMost("an edit to the others, 200 clients on 20 documents, 95th percentile", r.get("Loopback p95-ms"), "ms", 50),
		atMost("comparing 200 tickets, at 50 ms a request", r.get("Compare200 ms"), "ms", 3000),
		atMost("the server's file after 300 one-line milestones of 1.9 MB", r.get("History copies"), "copies", 40),
		atMost("reading the slowest of those versions", r.get("History ms-slowest-read"), "ms", 50),
	}
}
