//! The classes, codes and strings that a program adds, by the MPI standard's rules.

mod error;
mod store;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering, fence};

use parking_lot::{Mutex, MutexGuard};

use super::pages::Pages;
use super::{Registry, window};
use crate::abi::Abi;
use crate::class::Class;
pub use error::UserCodeError;
pub(crate) use store::Buffer;
use store::{FREE, Spare, Store};

const MAX_VALUES: usize = 1 << 21;
const MAX_STRING: usize = Abi::MAX_STRING_LIMIT;
const SLOT_PAGE: usize = 2048;
/// With its header, a block fills a cache line.
const BLOCK_WORDS: usize = 7;
const BLOCK_PAGE: usize = 256;

/// A slot's tag is its value's class: an added class's number, or a predefined class's id negated.
fn tag(class: Class) -> i32 {
    match class {
        Class::User(number) => number,
        _ => -i32::from(class.id()),
    }
}

pub(super) struct Added {
    /// The value of slot 0.
    first: u32,
    store: Store,
    last_used_code: AtomicI32,
    writer: Mutex<Writer>,
}

struct Writer {
    /// Reusing the lowest first bounds memory, and gives all ranks one number for one call.
    freed: BinaryHeap<Reverse<i32>>,
    slots_made: usize,
    /// The live classes, each with its count of codes.
    classes: BTreeMap<i32, u32>,
    spare: Spare,
}

impl Added {
    pub(super) const fn new(abi: &Abi) -> Added {
        let reserved = abi.last_reserved();
        Added {
            first: if reserved > window::TOP { reserved } else { window::TOP } as u32 + 1,
            store: Store::new(),
            last_used_code: AtomicI32::new(abi.last_code()),
            writer: Mutex::new(Writer {
                freed: BinaryHeap::new(),
                slots_made: 0,
                classes: BTreeMap::new(),
                spare: Spare::new(),
            }),
        }
    }

    #[inline]
    fn index(&self, value: i32) -> usize {
        (value as u32).wrapping_sub(self.first) as usize
    }

    #[inline]
    pub(super) fn class(&self, value: i32) -> Option<Class> {
        match self.store.state(self.index(value)).0 {
            number @ 1.. => Some(Class::User(number)),
            id => Class::from_id(id.wrapping_neg() as u8),
        }
    }

    #[inline]
    pub(super) fn class_number(&self, value: i32, abi: &Abi) -> Option<i32> {
        match self.class(value)? {
            Class::User(number) => Some(number),
            class => abi.number(class),
        }
    }

    /// Copies a live value's string. `None` means that the value is not live.
    #[inline(always)]
    pub(super) fn read<'a>(&self, value: i32, buffer: &'a mut Buffer) -> Option<&'a str> {
        self.store.read(self.index(value), buffer)
    }

    /// A write takes less time than moving the lock between cores. So a waiter stays away for a
    /// few microseconds at a time, and the holder gets many writes done from its own cache.
    #[inline]
    fn lock(&self) -> MutexGuard<'_, Writer> {
        for _ in 0..8 {
            match self.writer.try_lock() {
                Some(writer) => return writer,
                None => (0..256).for_each(|_| std::hint::spin_loop()),
            }
        }
        self.writer.lock()
    }

    fn has_string(&self, value: i32) -> bool {
        self.store.state(self.index(value)).1
    }

    fn write(&self, writer: &mut Writer, value: i32, class: Class, text: Option<&str>) {
        self.store.write(&mut writer.spare, self.index(value), tag(class), text);
    }

    fn take_value(&self, writer: &mut Writer) -> Result<i32, UserCodeError> {
        if let Some(Reverse(value)) = writer.freed.pop() {
            return Ok(value);
        }
        match i32::try_from(self.first + writer.slots_made as u32) {
            Ok(value) if writer.slots_made < MAX_VALUES => {
                writer.slots_made += 1;
                Ok(value)
            }
            _ => Err(UserCodeError::Exhausted),
        }
    }

    fn release(&self, writer: &mut Writer, value: i32) -> Result<(), UserCodeError> {
        if self.has_string(value) {
            return Err(UserCodeError::StillHasString(value));
        }
        self.store.write(&mut writer.spare, self.index(value), FREE, None);
        writer.freed.push(Reverse(value));
        Ok(())
    }
}

/// The standard's calls for added classes, codes and strings. They work before `init` and after
/// `finalize`, from any thread, and each is atomic.
///
/// ```
/// use mpi_errcode::{Abi, Class, Registry};
///
/// let errors = Registry::new(Abi::STANDARD, &[]);
/// let class = errors.add_class()?;
/// let code = errors.add_code(class)?;
/// errors.add_string(code, "the mesh is tangled")?;
///
/// assert_eq!(errors.class_of(code), Some(Class::User(class)));
/// assert_eq!(errors.errstring(code), "the mesh is tangled");
/// # Ok::<(), mpi_errcode::UserCodeError>(())
/// ```
impl Registry {
    /// How many added classes and codes can be live at once.
    pub const MAX_ADDED: usize = MAX_VALUES;

    /// `MPI_Add_error_class`. The new class has the lowest free number above the ABI's codes.
    ///
    /// # Errors
    /// If no number is left.
    pub fn add_class(&self) -> Result<i32, UserCodeError> {
        let writer = &mut *self.added.lock();
        let class = self.added.take_value(writer)?;
        writer.classes.insert(class, 0);
        self.added.write(writer, class, Class::User(class), None);
        self.publish_last_used(writer);
        Ok(class)
    }

    /// `MPI_Add_error_code`. `class` is the number of a predefined error class or an added class.
    ///
    /// # Errors
    /// If it is neither, or no number is left.
    pub fn add_code(&self, class: i32) -> Result<i32, UserCodeError> {
        let writer = &mut *self.added.lock();
        let added = self.added.class(class).filter(|&own| own == Class::User(class));
        let parent =
            added.or_else(|| self.abi.bare_class(class)).filter(|&own| own != Class::Success);
        let parent = parent.ok_or(UserCodeError::NotAClass(class))?;
        let code = self.added.take_value(writer)?;
        if let Some(codes) = writer.classes.get_mut(&class) {
            *codes += 1;
        }
        self.added.write(writer, code, parent, None);
        Ok(code)
    }

    /// `MPI_Add_error_string`. It sets or replaces the text of an added class or code.
    ///
    /// # Errors
    /// If the value is not a live added one, or the text has a NUL or more bytes than
    /// [`Abi::max_error_string`].
    pub fn add_string(&self, value: i32, text: &str) -> Result<(), UserCodeError> {
        let (len, limit) = (text.len(), self.abi.max_error_string());
        if len > limit {
            return Err(UserCodeError::StringTooLong { len, limit });
        }
        // With no early exit this is vectorized, and several times quicker than the search.
        if text.bytes().fold(false, |found, byte| found | (byte == 0)) {
            return Err(UserCodeError::StringHasNul(text.find('\0').unwrap_or_default()));
        }
        let writer = &mut *self.added.lock();
        let class = self.added.class(value).ok_or(UserCodeError::NotAdded(value))?;
        self.added.write(writer, value, class, Some(text));
        Ok(())
    }

    /// `MPI_Remove_error_string`.
    ///
    /// # Errors
    /// If the value is not a live added one, or has no string.
    pub fn remove_string(&self, value: i32) -> Result<(), UserCodeError> {
        let writer = &mut *self.added.lock();
        let class = self.added.class(value).ok_or(UserCodeError::NotAdded(value))?;
        if !self.added.has_string(value) {
            return Err(UserCodeError::NoString(value));
        }
        self.added.write(writer, value, class, None);
        Ok(())
    }

    /// `MPI_Remove_error_code`. The number may be issued again.
    ///
    /// # Errors
    /// If it is not a live added code, or still has a string.
    pub fn remove_code(&self, code: i32) -> Result<(), UserCodeError> {
        let writer = &mut *self.added.lock();
        let class = self.added.class(code).filter(|&class| class != Class::User(code));
        let class = class.ok_or(UserCodeError::NotAnAddedCode(code))?;
        self.added.release(writer, code)?;
        if let Some(codes) = writer.classes.get_mut(&tag(class)) {
            *codes -= 1;
        }
        Ok(())
    }

    /// `MPI_Remove_error_class`. The number may be issued again.
    ///
    /// # Errors
    /// If it is not a live added class, or still has codes or a string.
    pub fn remove_class(&self, class: i32) -> Result<(), UserCodeError> {
        let writer = &mut *self.added.lock();
        match writer.classes.get(&class) {
            None => return Err(UserCodeError::NotAnAddedClass(class)),
            Some(&codes @ 1..) => return Err(UserCodeError::StillHasCodes { class, codes }),
            Some(0) => self.added.release(writer, class)?,
        }
        writer.classes.remove(&class);
        self.publish_last_used(writer);
        Ok(())
    }

    /// `MPI_LASTUSEDCODE`: the highest live added class, or else the ABI's last code.
    pub fn last_used_code(&self) -> i32 {
        self.added.last_used_code.load(Ordering::Acquire)
    }

    /// Copies a live added value's string, if there is room for it in whole blocks.
    #[inline(always)]
    pub(crate) fn copy_added(&self, value: i32, to: &mut [MaybeUninit<u8>]) -> Option<usize> {
        self.added.store.copy(self.added.index(value), to)
    }

    fn publish_last_used(&self, writer: &Writer) {
        let last = writer.classes.last_key_value().map_or(self.abi.last_code(), |(&top, _)| top);
        self.added.last_used_code.store(last, Ordering::Release);
    }
}
