//! Takes one log's pieces in order, and puts each writer's messages together.

use std::sync::Arc;

use memchr::memmem;
use rustc_hash::FxHashMap;

use super::block::{OpenBlock, Step};
use super::chunks::{Chunk, line_end};
use super::finding::{Finding, kept};
use super::job::{Job, Log};
use super::last_words::{self, LookBack};
use super::matcher::Hit;
use super::pattern::Pattern;
use super::prefix::Prefix;
use super::rule::{Block, Depth, Kind};

/// These two bound the memory. Past the first, the older half of the open blocks is ended. Past
/// the second, a block shares the text of a similar one.
const MAX_OPEN: usize = 114_000;
const MAX_WITH_OWN_TEXT: usize = 2000;

/// A block ends when its writer has been silent for this many lines, and two for each open block.
const SILENCE: u64 = 6000;

/// Is told of each finding as soon as its line is complete enough to print.
pub(crate) type Announce<'a> = &'a mut (dyn FnMut(&Finding<'_>) + Send);

pub(crate) struct Assembler<'a> {
    job: &'a mut Job,
    announce: Announce<'a>,
    /// The rank in the file's name.
    file_rank: Option<u32>,
    /// By writer.
    open: FxHashMap<u64, OpenBlock>,
    /// What blocks share, by likeness.
    shared: FxHashMap<u64, Arc<Finding<'static>>>,
    /// By rule.
    patterns: FxHashMap<&'static str, Pattern>,
    look_back: LookBack,
    /// How many lines the open blocks have been shown, and when silent ones are next looked for.
    clock: u64,
    next_sweep: u64,
}

impl<'a> Assembler<'a> {
    pub(crate) fn new(
        job: &'a mut Job,
        path: String,
        file_rank: Option<u32>,
        announce: Announce<'a>,
    ) -> Assembler<'a> {
        job.logs.push(Log { path, lines: 0, success_line: None });
        Assembler {
            job,
            announce,
            file_rank,
            open: FxHashMap::default(),
            shared: FxHashMap::default(),
            patterns: FxHashMap::default(),
            look_back: LookBack::default(),
            clock: 0,
            next_sweep: 0,
        }
    }

    pub(crate) fn take(&mut self, chunk: &Chunk, hits: Vec<Hit<'_>>) {
        let (text, mut numbers) = (chunk.text(), chunk.line_numbers());
        // Where the lines start that the open blocks have not seen. A long line counts once.
        let mut at = if chunk.own.start == 0 { 0 } else { line_end(text, 0) + 1 };
        let mut last_step = (Step::Passes, None);
        for hit in hits.into_iter().map(Some).chain([None]) {
            let until = hit.as_ref().map_or(text.len(), |hit| hit.line.start);
            while at < until && !self.open.is_empty() {
                let end = line_end(text, at);
                if end > at {
                    let (_, block) = self.follow(&text[at..end], || numbers.at(at));
                    block.into_iter().for_each(|block| self.close(block, Some(chunk)));
                }
                at = end + 1;
            }
            let Some(hit) = hit else { break };
            if at <= hit.line.start {
                last_step = self.follow(&text[hit.line.clone()], || hit.finding.line);
                at = hit.line.end + 1;
            }
            self.take_hit(hit, last_step.0, last_step.1.take(), chunk);
        }
        self.look_back.keep_end_of(chunk);
        self.log().lines = chunk.last_line();
    }

    /// Ends every block, and looks at the log's last lines.
    pub(crate) fn finish(mut self) {
        self.close_where(|_| true);
        self.log().success_line = self.look_back.success_line();
        if let Some(words) = self.look_back.words_at_end() {
            self.record_words(words);
        }
    }

    fn log(&mut self) -> &mut Log {
        self.job.logs.last_mut().expect("`new` added it")
    }

    /// Shows a line to its writer's block. Gives the block too, if it is no longer open.
    #[inline]
    fn follow(&mut self, line: &[u8], number: impl FnOnce() -> u64) -> (Step, Option<OpenBlock>) {
        if self.open.is_empty() {
            return (Step::Passes, None);
        }
        self.clock += 1;
        if self.clock > self.next_sweep {
            let (clock, open) = (self.clock, self.open.len() as u64);
            self.close_where(|block| block.heard + SILENCE + 2 * open < clock);
            self.next_sweep = clock + SILENCE / 4 + 2 * open;
        }
        let (writer, is_crowded) = (Prefix::writer_of(line), self.open.len() > MAX_WITH_OWN_TEXT);
        let Some(block) = self.open.get_mut(&writer) else { return (Step::Passes, None) };
        let prefix = Prefix::read(line);
        let step = match block.finding.rule.block {
            Block::Lines { pattern, .. } => {
                let pattern = self
                    .patterns
                    .entry(block.finding.rule.name)
                    .or_insert_with(|| Pattern::new(pattern));
                let (step, filled) =
                    block.take_line(pattern, &last_words::without_labels(&prefix), number);
                if let Some(filled) = filled {
                    block.finding = hold(&mut self.shared, is_crowded, &filled, &filled.detail);
                }
                step
            }
            _ => {
                let (step, said) = block.take_frame(prefix.body);
                if let Some(said) = said {
                    block.finding =
                        hold(&mut self.shared, is_crowded, &block.finding, said.as_bytes());
                }
                step
            }
        };
        match step {
            Step::Passes => (step, None),
            Step::Continues => {
                block.heard = self.clock;
                (step, None)
            }
            Step::Completes | Step::Ends => (step, self.open.remove(&writer)),
        }
    }

    /// `step` is what the hit's line did to its writer's block, and `ended` that block if it is over.
    fn take_hit(
        &mut self,
        mut hit: Hit<'_>,
        step: Step,
        mut ended: Option<OpenBlock>,
        chunk: &Chunk,
    ) {
        let is_in_block = matches!(step, Step::Continues | Step::Completes);
        let block = ended.as_ref().or(self.open.get(&hit.writer)).filter(|_| is_in_block);
        if block.is_some_and(|block| matches!(block.finding.rule.block, Block::Stack)) {
            // The stack's own finding stands for its frames.
            self.place(&mut hit.finding);
            (self.announce)(&hit.finding);
            return ended.into_iter().for_each(|block| self.close(block, Some(chunk)));
        }
        if let Some(block) = ended.take_if(|_| is_in_block && hit.finding.depth > Depth::Warning) {
            // The block's last line has the code, and the earlier ones the call and the rank.
            if hit.finding.call.is_empty() {
                hit.finding.call = block.finding.call.clone();
            }
            if hit.finding.host.is_empty() {
                (hit.finding.host, hit.finding.pid) =
                    (block.finding.host.clone(), block.finding.pid);
            }
            if !hit.finding.is_labelled {
                hit.finding.rank = block.rank.or(hit.finding.rank);
            }
        }
        ended.into_iter().for_each(|block| self.close(block, Some(chunk)));
        match (hit.finding.rule.block, hit.stack) {
            (Block::Lines { .. }, _) => self.open_block(hit, chunk),
            (Block::Stack, Some(rest)) => {
                // Some launchers put the whole stack on one line.
                let last =
                    memmem::rfind(rest, b".: ").map_or(&[][..], |at| rest[at + 3..].trim_ascii());
                hit.finding.detail = last.into();
                self.place(&mut hit.finding);
                (self.announce)(&hit.finding);
                self.open_block(hit, chunk);
            }
            (block, _) => {
                // Frames after a message that announced none are not an earlier message's either.
                if let (Block::Stack, Some(earlier)) = (block, self.open.get(&hit.writer))
                    && matches!(earlier.finding.rule.block, Block::Stack)
                {
                    self.close_writer(hit.writer, chunk);
                }
                self.conclude(hit.finding, true, Some(chunk));
            }
        }
    }

    fn open_block(&mut self, hit: Hit<'_>, chunk: &Chunk) {
        // Ranks without labels print the same message through each other, and one end must do for all.
        let is_echo = |earlier: &OpenBlock| {
            let is_bare = hit.finding.name.is_empty() && hit.finding.call.is_empty();
            hit.writer == 0
                && hit.stack.is_none()
                && is_bare
                && hit.finding.kind == Kind::AppError
                && earlier.finding.key() == hit.finding.key()
        };
        if self.open.get(&hit.writer).is_some_and(is_echo) {
            return;
        }
        // Two different failures whose stacks are both yet to come: either could own the frames.
        let is_ambiguous = self.open.get(&hit.writer).is_some_and(|earlier| {
            let are_stacks =
                hit.stack.is_some() && matches!(earlier.finding.rule.block, Block::Stack);
            let is_same_call = earlier.finding.call == hit.finding.call;
            are_stacks
                && earlier.frames == 0
                && is_same_call
                && earlier.finding.key() != hit.finding.key()
        });
        self.close_writer(hit.writer, chunk);
        if is_ambiguous {
            return self.conclude(hit.finding, false, Some(chunk));
        }
        let open = self.open.len();
        if open == MAX_OPEN {
            let mut times: Vec<u64> = self.open.values().map(|block| block.heard).collect();
            let middle = *times.select_nth_unstable(open / 2).1;
            self.close_where(|block| block.heard <= middle);
        }
        let finding =
            hold(&mut self.shared, open > MAX_WITH_OWN_TEXT, &hit.finding, &hit.finding.detail);
        self.open.insert(hit.writer, OpenBlock::new(&hit, finding, self.clock));
    }

    fn close_writer(&mut self, writer: u64, chunk: &Chunk) {
        if let Some(block) = self.open.remove(&writer) {
            self.close(block, Some(chunk));
        }
    }

    fn close_where(&mut self, is_over: impl Fn(&OpenBlock) -> bool) {
        let mut over: Vec<OpenBlock> =
            self.open.extract_if(|_, block| is_over(block)).map(|(_, block)| block).collect();
        over.sort_unstable_by_key(|block| block.position);
        over.into_iter().for_each(|block| self.close(block, None));
    }

    fn close(&mut self, block: OpenBlock, chunk: Option<&Chunk>) {
        let OpenBlock { rank, is_labelled, line, position, .. } = block;
        let is_announced = matches!(block.finding.rule.block, Block::Stack);
        let finding = Finding { rank, is_labelled, line, position, ..block.finding.borrowed() };
        self.conclude(finding, !is_announced, chunk);
    }

    /// Records a finding, and before it the last words that explain it.
    fn conclude(&mut self, finding: Finding<'_>, announces: bool, chunk: Option<&Chunk>) {
        if let Some(words) = self.look_back.words_before(&finding, chunk) {
            self.record_words(words);
        }
        self.record(finding, announces);
    }

    fn record_words(&mut self, words: Finding<'_>) {
        // A line with a code was announced when it came.
        let announces = words.decoded.is_none() && words.depth > Depth::Grumble;
        self.record(words, announces);
    }

    fn record(&mut self, mut finding: Finding<'_>, announces: bool) {
        self.place(&mut finding);
        if announces {
            (self.announce)(&finding);
        }
        self.job.add(&finding);
    }

    fn place(&mut self, finding: &mut Finding<'_>) {
        finding.file = self.job.logs.len() - 1;
        if !finding.rule.is_about_another && !finding.is_labelled {
            finding.rank = self.file_rank.or(finding.rank);
        }
        self.look_back.note(finding);
    }
}

/// The finding with this detail, for a block to hold: a copy, or in a crowd a similar block's.
fn hold(
    shared: &mut FxHashMap<u64, Arc<Finding<'static>>>,
    is_crowded: bool,
    finding: &Finding<'_>,
    detail: &[u8],
) -> Arc<Finding<'static>> {
    let copy = || Arc::new(Finding { detail: kept(detail), ..finding.to_kept() });
    if !is_crowded {
        return copy();
    }
    let (key, is_full) = (finding.likeness(detail), shared.len() >= MAX_WITH_OWN_TEXT);
    if is_full && !shared.contains_key(&key) {
        // The text is given up, and the rule and the code are kept.
        let bare = Finding {
            decoded: finding.decoded.clone(),
            depth: finding.depth,
            ..Finding::new(finding.rule)
        };
        return Arc::clone(shared.entry(bare.key()).or_insert_with(|| Arc::new(bare)));
    }
    Arc::clone(shared.entry(key).or_insert_with(copy))
}
