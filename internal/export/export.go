// Package export writes a plan as a picture (SVG, PNG, PDF) or as data (JSON,
// CSV). Pictures come from the same scene as the screen, and are never cropped.
package export
