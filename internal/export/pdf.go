package export

import (
	"context"
	"fmt"
	"io"
	"math"

	"codeberg.org/go-pdf/fpdf"

	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// PointsPerPixel is the size of a scene unit on paper.
const PointsPerPixel = 0.75

// Measures of a PDF are in points.
const (
	maxPageSide = 14_400 // the most that Acrobat opens
	minPageSide = 3
	tileMargin  = 28 // 10 mm, which printers leave blank
	tileFoot    = 14
	tileOverlap = 20
)

const (
	maxPages    = 2_000
	readablePDF = 0.02 // viewers zoom to 6,400 %
)

var paperSizes = map[Paper]fpdf.SizeType{
	A4: {Wd: 595.28, Ht: 841.89}, A3: {Wd: 841.89, Ht: 1190.55}, Letter: {Wd: 612, Ht: 792}, Slide: {Wd: 960, Ht: 540},
}

// sheet is a page, and the part of the scene on it.
type sheet struct {
	size        fpdf.SizeType
	margin      float64 // left and top
	area        scene.Rect
	column, row int
}

// PDF is the Writer of that format.
func PDF(ctx context.Context, w io.Writer, s *scene.Scene, o Options) (Result, error) {
	return job{o, ctx, s, "PDF"}.run(w, job.pdf)
}

// PDFPages writes a PDF with a page for each scene, as large as that is.
func PDFPages(ctx context.Context, w io.Writer, title string, pages ...*scene.Scene) error {
	p := newPDFWriter(title)
	for _, page := range pages {
		j := job{ctx: ctx, scene: page, format: "PDF"}
		sheets, result, err := j.onePage()
		if err == nil {
			err = p.page(j, sheets[0], result.Scale*PointsPerPixel, j.reached)
		}
		if err != nil {
			return err
		}
	}
	return p.doc.Output(cancellable{ctx, w})
}

func (j job) pdf(w io.Writer) (Result, error) {
	arrange := j.tiles
	if j.Paper == OnePage {
		arrange = j.onePage
	}
	sheets, result, err := arrange()
	if err != nil {
		return Result{}, err
	}
	p := newPDFWriter(j.Title)
	for i, s := range sheets {
		err := p.page(j, s, result.Scale*PointsPerPixel, func(done float64) error {
			const drawing = 0.7 // the rest of the time goes to compressing
			return j.reached(drawing * (float64(i) + done) / float64(len(sheets)))
		})
		if err != nil {
			return Result{}, err
		}
		if j.Paper != OnePage {
			p.foot(s, fmt.Sprintf("%s  ·  %d / %d", s.position(), i+1, len(sheets)), j.Title)
		}
	}
	result.Pages = len(sheets)
	return result, p.doc.Output(cancellable{j.ctx, w})
}

func (j job) onePage() ([]sheet, Result, error) {
	width, height := j.size()
	result, err := j.fit(maxPageSide/PointsPerPixel/max(width, height), readablePDF)
	points := result.Scale * PointsPerPixel
	size := fpdf.SizeType{Wd: max(minPageSide, width*points), Ht: max(minPageSide, height*points)}
	return []sheet{{size: size, area: j.scene.Bounds()}}, result, err
}

// tiling is a grid of pages over the scene.
type tiling struct {
	paper         fpdf.SizeType
	width, height float64 // of a tile, in scene units
	overlap       float64 // likewise
	columns, rows int
}

// tiling turns the paper whichever way takes fewer pages.
func (j job) tiling(scale float64) tiling {
	width, height := j.size()
	points := scale * PointsPerPixel
	on := func(paper fpdf.SizeType) tiling {
		t := tiling{paper: paper, overlap: tileOverlap / points}
		t.width, t.height = (paper.Wd-2*tileMargin)/points, (paper.Ht-2*tileMargin-tileFoot)/points
		t.columns = max(1, int(math.Ceil((width-t.overlap)/(t.width-t.overlap))))
		t.rows = max(1, int(math.Ceil((height-t.overlap)/(t.height-t.overlap))))
		return t
	}
	paper := paperSizes[j.Paper]
	portrait, landscape := on(paper), on(fpdf.SizeType{Wd: paper.Ht, Ht: paper.Wd})
	if landscape.pages() < portrait.pages() || landscape.pages() == portrait.pages() && width > height {
		return landscape
	}
	return portrait
}

func (t tiling) pages() int { return t.columns * t.rows }

// tiles lists the pages row by row, without those that would be blank.
func (j job) tiles() ([]sheet, Result, error) {
	t := j.tiling(j.scale())
	if t.pages() > maxPages {
		fits := j.scale()
		for j.tiling(fits).pages() > maxPages {
			fits *= 0.95
		}
		return nil, Result{}, j.tooLarge(fits)
	}
	var sheets []sheet
	bounds := j.scene.Bounds()
	for i := range t.pages() {
		s := sheet{size: t.paper, margin: tileMargin, column: i % t.columns, row: i / t.columns}
		x, y := float32(float64(s.column)*(t.width-t.overlap)), float32(float64(s.row)*(t.height-t.overlap))
		s.area = scene.XYWH(bounds.Min.X+x, bounds.Min.Y+y, float32(t.width), float32(t.height))
		if i == 0 || j.showsAnything(s.area) {
			sheets = append(sheets, s)
		}
	}
	return sheets, Result{Scale: j.scale()}, nil
}

func (j job) showsAnything(area scene.Rect) bool {
	for range j.scene.Within(area) {
		return true
	}
	return false
}

// position names a tile as a spreadsheet would, which needs no translation: B3
// is in the second column and the third row.
func (s sheet) position() string {
	var letters string
	for n := s.column + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return fmt.Sprint(letters, s.row+1)
}

// page adds a page, with the given points to each unit of the scene.
func (p *pdfWriter) page(j job, s sheet, points float64, reached func(done float64) error) error {
	p.doc.AddPageFormat("P", s.size)
	p.begin(points, s.margin-float64(s.area.Min.X)*points, s.size.Ht-s.margin+float64(s.area.Min.Y)*points)
	p.rect(s.area)
	p.op("W n")
	p.box(j.scene.Bounds(), 0, scene.Style{Fill: j.scene.Background()})
	drawn := 0
	for i, shape := range j.scene.Within(s.area) {
		if drawn++; drawn%shapesPerReport == 1 {
			if err := reached(float64(i) / float64(j.scene.Len())); err != nil {
				return err
			}
		}
		j.draw(p, shape)
	}
	p.end()
	p.links(j.scene.Spots(), s, points)
	return p.doc.Error()
}

// links makes the part of each spot that is on the page lead to its address.
func (p *pdfWriter) links(spots []scene.Spot, s sheet, points float64) {
	for _, spot := range spots {
		if spot.URL == "" || !spot.Box.Overlaps(s.area) {
			continue
		}
		left, top := max(spot.Box.Min.X, s.area.Min.X), max(spot.Box.Min.Y, s.area.Min.Y)
		width, height := min(spot.Box.Max.X, s.area.Max.X)-left, min(spot.Box.Max.Y, s.area.Max.Y)-top
		if link := WebLink(spot.URL); link != "" {
			p.doc.LinkString(s.margin+float64(left-s.area.Min.X)*points, s.margin+float64(top-s.area.Min.Y)*points,
				float64(width)*points, float64(height)*points, link)
		}
	}
}

// foot labels a tile, and marks in the margins where its right and lower neighbours begin.
func (p *pdfWriter) foot(s sheet, position, title string) {
	grey, font := scene.RGB(0x6B7A8C), scene.Font{Size: 8}
	right, bottom := float32(s.size.Wd-tileMargin), float32(s.size.Ht-tileMargin-tileFoot)
	p.begin(1, 0, s.size.Ht)
	for _, mark := range []scene.Rect{
		scene.XYWH(right-tileOverlap, tileMargin-8, 0.4, 6), scene.XYWH(right-tileOverlap, bottom+2, 0.4, 6),
		scene.XYWH(tileMargin-8, bottom-tileOverlap, 6, 0.4), scene.XYWH(right+2, bottom-tileOverlap, 6, 0.4),
	} {
		p.box(mark, 0, scene.Style{Fill: grey})
	}
	if title != "" {
		position += fmt.Sprintf("  ·  %.50s", title)
	}
	p.text(scene.Text{
		At: scene.Point{X: tileMargin, Y: bottom + tileFoot}, String: position,
		Width: typeset.Width(position, font), Font: font, Color: grey,
	})
	p.end()
}
