package export

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"
)

// pngFile writes a PNG row by row. Package image/png asks for each pixel by a
// call and tries five filters on each row, which takes four times as long. A
// diagram's rows are mostly like the one above, so the filter "up" alone does.
type pngFile struct {
	out      io.Writer
	chunks   *bufio.Writer
	packer   *zlib.Writer
	channels int    // 3, or 4 with alpha
	above    []byte // as image.RGBA has it
	filtered []byte
}

type idatWriter struct{ io.Writer }

func (w idatWriter) Write(data []byte) (int, error) {
	return len(data), writeChunk(w.Writer, "IDAT", data)
}

func writeChunk(w io.Writer, name string, data []byte) error {
	chunk := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), name...), data...)
	_, err := w.Write(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])))
	return err
}

func beginPNG(w io.Writer, size image.Point, opaque bool) (*pngFile, error) {
	const depth, rgb, rgba, filterUp = 8, 2, 6, 2
	f, colors := &pngFile{out: w, chunks: bufio.NewWriterSize(idatWriter{w}, 64<<10), channels: 4}, byte(rgba)
	if opaque {
		f.channels, colors = 3, rgb
	}
	f.packer, _ = zlib.NewWriterLevel(f.chunks, zlib.BestSpeed) // fails only for an unknown level
	f.above, f.filtered = make([]byte, 4*size.X), make([]byte, 1+f.channels*size.X)
	f.filtered[0] = filterUp
	if _, err := io.WriteString(w, "\x89PNG\r\n\x1a\n"); err != nil {
		return nil, err
	}
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(size.X)), uint32(size.Y))
	return f, writeChunk(w, "IHDR", append(header, depth, colors, 0, 0, 0))
}

// row takes pixels as image.RGBA has them, and may change them.
func (f *pngFile) row(pixels []byte) error {
	const block = 4 * 32
	if f.channels == 4 {
		unmultiply(pixels)
	}
	clear(f.filtered[1:])
	for from := 0; from < len(pixels); from += block {
		to := min(from+block, len(pixels))
		now, above := pixels[from:to], f.above[from:to]
		if bytes.Equal(now, above) {
			continue
		}
		out := f.filtered[1+from/4*f.channels:]
		for i, o := 0, 0; i+3 < len(now); i, o = i+4, o+f.channels {
			out[o], out[o+1], out[o+2] = now[i]-above[i], now[i+1]-above[i+1], now[i+2]-above[i+2]
			if f.channels == 4 {
				out[o+3] = now[i+3] - above[i+3]
			}
		}
		copy(above, now)
	}
	_, err := f.packer.Write(f.filtered)
	return err
}

// unmultiply takes the alpha out of the colours, as PNG wants them.
func unmultiply(pixels []byte) {
	for i := 0; i+3 < len(pixels); i += 4 {
		if alpha := int(pixels[i+3]); alpha != 0 && alpha != 0xFF {
			for c := i; c < i+3; c++ {
				pixels[c] = byte(min(int(pixels[c])*0xFF/alpha, 0xFF))
			}
		}
	}
}

func (f *pngFile) end() error {
	if err := errors.Join(f.packer.Close(), f.chunks.Flush()); err != nil {
		return err
	}
	return writeChunk(f.out, "IEND", nil)
}
