//! A small message-passing runtime over threads. Its errors, checks, statuses, settings and
//! reports all come from this crate.
//!
//! Try `TOY_TIMEOUT=soon` or `TOY_ERRORS_MAX_REPORTS=1` before
//! `cargo run --features config --example runtime`.

use std::collections::VecDeque;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use mpi_errcode::check::{self, Buffer, Checker, Comm, Demands, Message, Peer, Transfer};
use mpi_errcode::config::{Bytes, Loader};
use mpi_errcode::report::{ReportSettings, Reporter};
use mpi_errcode::status::{self, Status};
use mpi_errcode::{Abi, Error, Registry, Result, ResultExt, error_table, settings};
use parking_lot::{Condvar, Mutex};

error_table! {
    static TOY: "toy" {
        TOY_ERR_TOO_LARGE = -1 => Count, "the message is larger than TOY_MAX_MESSAGE";
        TOY_ERR_TIMEOUT = -2 => Other, "no matching message came within TOY_TIMEOUT";
    }
}

settings! {
    struct Toy {
        /// The largest message.
        max_message: Bytes = "1k";
        /// How long a receive waits.
        timeout: Duration = "5s";
        /// How much is printed about errors.
        errors: ReportSettings;
    }
}

const ABI: &Abi = &Abi::STANDARD;
const CHECK: Checker = Checker::new(ABI);
const RANKS: usize = 2;
const WORLD: Option<Comm> = Some(Comm::intra(RANKS as i32));
static ERRORS: Registry = Registry::new(*ABI, &[&TOY]);

#[derive(Default)]
struct Mailbox {
    messages: Mutex<VecDeque<(Message, Vec<u8>)>>,
    arrived: Condvar,
}

struct Rank<'a> {
    rank: i32,
    settings: &'a Toy,
    mailboxes: &'a [Mailbox; RANKS],
}

/// A receive that has been posted.
struct Request<'a>(Transfer, &'a mut [u8]);

impl Rank<'_> {
    fn send(&self, data: &[u8], dest: i32, tag: i32) -> Result<()> {
        let transfer = CHECK.send(WORLD, Buffer::bytes_of(data), dest, tag).in_call("send")?;
        if transfer.bytes as u64 > self.settings.max_message.0 {
            return Err(Error::from(TOY_ERR_TOO_LARGE).in_call("send"));
        }
        if let Peer::Rank(dest) = transfer.peer {
            let message = Message { source: self.rank, tag, bytes: transfer.bytes, datatype: None };
            let mailbox = &self.mailboxes[dest as usize];
            mailbox.messages.lock().push_back((message, data.to_vec()));
            mailbox.arrived.notify_one();
        }
        Ok(())
    }

    fn irecv<'b>(&self, buffer: &'b mut [u8], source: i32, tag: i32) -> Result<Request<'b>> {
        Ok(Request(CHECK.recv(WORLD, Buffer::bytes_of(buffer), source, tag)?, buffer))
    }

    fn recv(&self, buffer: &mut [u8], source: i32, tag: i32, status: &mut Status) -> Result<()> {
        self.irecv(buffer, source, tag)
            .and_then(|request| self.wait(request, status))
            .in_call("recv")
    }

    fn wait(&self, Request(wanted, buffer): Request<'_>, status: &mut Status) -> Result<()> {
        if wanted.peer == Peer::Null {
            status.proc_null(ABI);
            return Ok(());
        }
        let (message, data) = self.take(wanted)?;
        let (stored, result) = check::matched(Buffer::bytes_of(buffer), message, Demands::NONE);
        buffer[..stored].copy_from_slice(&data[..stored]);
        status.received(message.source, message.tag, stored);
        result
    }

    fn waitall(&self, requests: Vec<Request<'_>>, statuses: &mut [Status]) -> Result<()> {
        let pairs = requests.into_iter().zip(&mut *statuses);
        let outcomes: Vec<Option<Result<()>>> =
            pairs.map(|(request, status)| Some(self.wait(request, status))).collect();
        status::fold(ABI, &outcomes, statuses).in_call("waitall")
    }

    fn take(&self, wanted: Transfer) -> Result<(Message, Vec<u8>)> {
        let matches = |(message, _): &(Message, Vec<u8>)| -> bool {
            [Peer::Any, Peer::Rank(message.source)].contains(&wanted.peer)
                && wanted.tag.is_none_or(|tag| tag == message.tag)
        };
        let (mailbox, began) = (&self.mailboxes[self.rank as usize], Instant::now());
        let mut messages = mailbox.messages.lock();
        loop {
            if let Some(found) =
                messages.iter().position(matches).and_then(|at| messages.remove(at))
            {
                return Ok(found);
            }
            let left = self.settings.timeout.checked_sub(began.elapsed()).ok_or(TOY_ERR_TIMEOUT)?;
            mailbox.arrived.wait_for(&mut messages, left);
        }
    }
}

/// A user's program, with mistakes.
fn program(me: &Rank<'_>, reporter: &Reporter) -> Result<()> {
    let report = |result: Result<()>| {
        if let Err(error) = result.on_rank(me.rank) {
            reporter.report(&error);
        }
    };
    if me.rank == 0 {
        (0..1000).for_each(|_| report(me.send(b"to nobody", 7, 0)));
        report(me.send(&[0; 4096], 1, 0));
        me.send(b"hello", 1, 1)?;
        me.send(b"fits", 1, 2)?;
        return me.send(b"far too long", 1, 3);
    }
    let (mut greeting, mut status) = ([0; 16], Status::default());
    me.recv(&mut greeting, ABI.sentinels().any_source, 1, &mut status)?;
    println!(
        "got {:?} from rank {}",
        String::from_utf8_lossy(&greeting[..status.bytes]),
        status.source
    );

    let (mut first, mut second, mut statuses) = ([0; 4], [0; 4], [Status::default(); 2]);
    report(
        me.waitall(vec![me.irecv(&mut first, 0, 2)?, me.irecv(&mut second, 0, 3)?], &mut statuses),
    );
    for status in statuses {
        println!("tag {}: {}", status.tag, ERRORS.errstring(status.error));
    }
    Ok(())
}

fn main() -> ExitCode {
    let config = match Loader::new("TOY_", "toy.conf").load::<Toy>() {
        Ok(config) => config,
        Err(problems) => {
            eprintln!("{problems}");
            return ExitCode::FAILURE;
        }
    };
    config.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let reporter = &Reporter::new(&config.errors).with_cap_name("TOY_ERRORS_MAX_REPORTS");
    let (settings, mailboxes) = (&*config, &<[Mailbox; RANKS]>::default());
    let run = |rank: i32| -> Result<()> {
        program(&Rank { rank, settings, mailboxes }, reporter).on_rank(rank)
    };
    let result = thread::scope(|scope| {
        let other = scope.spawn(|| run(1));
        run(0).and(other.join().expect("rank 1 does not panic"))
    });
    result.map_or_else(
        |fatal| {
            reporter.report(&fatal);
            ExitCode::from(fatal.exit_status(ABI))
        },
        |()| ExitCode::SUCCESS,
    )
}
