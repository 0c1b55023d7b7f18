//! A table's values, compressed by recursive pairing and then by a canonical Huffman code.
//!
//! A symbol is a value, or a pair of symbols. The codes fill blocks of one size, and a sparse index
//! says in which block some of the values are.

use std::ops::Range;

const IS_CONSTANT: u8 = 128;
const LEAF: usize = 0xfff;
const MAX_CODE_BITS: u8 = 32;

/// A place in a file. Its numbers are little-endian.
pub struct Reader<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl Reader<'_> {
    pub fn skip(&mut self, length: usize) -> Option<Range<usize>> {
        let start = self.at;
        self.at = start.checked_add(length).filter(|&end| end <= self.bytes.len())?;
        Some(start..self.at)
    }

    pub fn number(&mut self, width: usize) -> Option<usize> {
        let bytes = &self.bytes[self.skip(width)?];
        Some(bytes.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.number(1).map(|it| it as u8)
    }

    pub fn align(&mut self, unit: usize) {
        self.at = self.at.next_multiple_of(unit);
    }
}

#[derive(Default)]
pub struct Pairs {
    pub flags: u8,
    constant: Option<usize>,
    block_bytes: usize,
    /// The sparse index has the middle value of each span.
    span: u64,
    shortest_code: u32,
    /// For each length of code: the least code, at the top of 64 bits, and its symbol.
    codes: Vec<(u64, usize)>,
    symbols: Vec<Symbol>,
    /// The sparse index, the blocks' counts of values, and the blocks. Each starts at 0 until it is
    /// [placed](Pairs::place).
    sections: [Range<usize>; 3],
}

#[derive(Clone, Copy)]
struct Symbol {
    /// Of a leaf, its value and [`LEAF`].
    halves: [usize; 2],
    values: u32,
}

impl Pairs {
    pub const SECTIONS: usize = 3;

    pub fn read(reader: &mut Reader, size: u64) -> Option<Pairs> {
        let flags = reader.byte()?;
        if flags & IS_CONSTANT != 0 {
            return Some(Pairs { flags, constant: Some(reader.number(1)?), ..Pairs::default() });
        }
        let block_bytes = 1usize.checked_shl(reader.byte()?.into())?;
        let span = 1u64.checked_shl(reader.byte()?.into())?;
        let (padding, blocks) = (reader.number(1)?, reader.number(4)?);
        let (longest, shortest) = (reader.byte()?, reader.byte()?);
        if shortest == 0 || shortest > longest || longest > MAX_CODE_BITS {
            return None;
        }
        let firsts = (shortest..=longest).map(|_| reader.number(2)).collect::<Option<Vec<_>>>()?;
        let (mut codes, mut least) = (vec![(0, 0); firsts.len()], 0u64);
        for length in (0..firsts.len()).rev() {
            let longer = firsts.get(length + 1).unwrap_or(&firsts[length]);
            least = (least + firsts[length].checked_sub(*longer)? as u64) / 2;
            codes[length] = (least << (64 - usize::from(shortest) - length), firsts[length]);
        }
        let count = reader.number(2)?;
        let symbols = read_symbols(reader, count)?;
        reader.skip(count % 2)?;
        let spans = usize::try_from(size.div_ceil(span)).ok()?;
        let lengths =
            [spans.checked_mul(6)?, 2 * (blocks + padding), blocks.checked_mul(block_bytes)?];
        Some(Pairs {
            flags,
            constant: None,
            block_bytes,
            span,
            shortest_code: shortest.into(),
            codes,
            symbols,
            sections: lengths.map(|length| 0..length),
        })
    }

    pub fn place(&mut self, section: usize, reader: &mut Reader) -> Option<()> {
        if section == 2 {
            reader.align(64);
        }
        self.sections[section] = reader.skip(self.sections[section].len())?;
        Some(())
    }

    pub fn value(&self, bytes: &[u8], index: u64) -> Option<usize> {
        if self.constant.is_some() {
            return self.constant;
        }
        let (block, mut offset) = self.locate(bytes, index)?;
        // A code near the end of a block is read with whatever follows it.
        let block = bytes
            .get(self.sections[2].start.checked_add(block.checked_mul(self.block_bytes)?)?..)?;
        let mut bit = 0;
        let mut symbol = loop {
            let window = u64::from_be_bytes(*block.get(bit / 8..)?.first_chunk()?) << (bit % 8);
            let extra = self.codes.iter().position(|&(least, _)| window >= least)?;
            let ((least, first), length) = (self.codes[extra], self.shortest_code + extra as u32);
            let symbol = self.symbols.get(first + ((window - least) >> (64 - length)) as usize)?;
            let Some(beyond) = offset.checked_sub(symbol.values) else { break symbol };
            (offset, bit) = (beyond, bit + length as usize);
        };
        while symbol.halves[1] != LEAF {
            let [left, right] = symbol.halves.map(|half| &self.symbols[half]);
            (symbol, offset) =
                offset.checked_sub(left.values).map_or((left, offset), |it| (right, it));
        }
        Some(symbol.halves[0])
    }

    /// The block that holds a value, and how many come before it there.
    fn locate(&self, bytes: &[u8], index: u64) -> Option<(usize, u32)> {
        let [sparse, counts, _] = self.sections.clone().map(|section| &bytes[section]);
        let mut entry = Reader { bytes: sparse, at: 6 * (index / self.span) as usize };
        let (mut block, middle) = (entry.number(4)?, entry.number(2)?);
        let mut offset = middle as i64 + (index % self.span) as i64 - (self.span / 2) as i64;
        let count =
            |block: usize| Some(Reader { bytes: counts, at: 2 * block }.number(2)? as i64 + 1);
        while offset < 0 {
            block = block.checked_sub(1)?;
            offset += count(block)?;
        }
        while offset >= count(block)? {
            offset -= count(block)?;
            block += 1;
        }
        Some((block, offset as u32))
    }
}

fn read_symbols(reader: &mut Reader, count: usize) -> Option<Vec<Symbol>> {
    let symbol = |_| reader.number(3).map(|it| Symbol { halves: [it & LEAF, it >> 12], values: 0 });
    let mut symbols = (0..count).map(symbol).collect::<Option<Vec<_>>>()?;
    (0..count).try_for_each(|symbol| count_values(&mut symbols, symbol, 0).map(drop))?;
    Some(symbols)
}

/// Nothing if the symbol is part of itself.
fn count_values(symbols: &mut [Symbol], symbol: usize, depth: u32) -> Option<u32> {
    /// No symbol stands for more values than this, so none is nested deeper.
    const MAX_VALUES: u32 = 256;
    let Symbol { halves: [left, right], values } =
        *symbols.get(symbol).filter(|_| depth <= MAX_VALUES)?;
    if values == 0 {
        let mut half = |half| count_values(symbols, half, depth + 1);
        symbols[symbol].values =
            if right == LEAF { 1 } else { half(left)?.checked_add(half(right)?)? };
    }
    Some(symbols[symbol].values)
}
