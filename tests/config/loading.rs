//! Where settings come from, and what is said about bad ones.

use std::fs;

use mpi_errcode::config::{Bytes, Config, ConfigError, Loader, Origin, Problem};
use tempfile::TempDir;

mpi_errcode::settings! {
    #[derive(PartialEq)]
    struct Tcp {
        /// The port.
        /// It must be free.
        port | listen: u16 = "80";
    }
    deprecated { nagle => "it is always off"; }

    #[derive(PartialEq)]
    struct App {
        /// The buffer's size.
        size: Bytes = "8k";
        tcp: Tcp;
        r#type: String = "";
    }
}

fn folder_with(contents: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("app.conf"), contents).unwrap();
    folder
}

fn load(contents: impl AsRef<[u8]>, env: &[(&str, &str)]) -> Result<Config<App>, ConfigError> {
    let folder = folder_with(contents);
    Loader::new("APP_", "app.conf")
        .env(env.iter().copied())
        .search_path([folder.path(), folder.path()])
        .load()
}

/// The problems' texts without the scratch folder.
fn texts(problems: &[Problem]) -> Vec<String> {
    let text = |problem: &Problem| -> String {
        let text = problem.to_string();
        text[text.find("app.conf").unwrap_or(0)..].to_owned()
    };
    problems.iter().map(text).collect()
}

#[test]
fn each_place_beats_the_ones_before_it() {
    let (home, named) = (
        folder_with("APP_SIZE=1\nAPP_TCP_PORT=1\nAPP_TYPE=home"),
        folder_with("APP_SIZE=2\nAPP_TCP_LISTEN=2"),
    );
    let env = [
        ("HOME", home.path().to_str().unwrap()),
        ("APP_CONFIG_DIR", named.path().to_str().unwrap()),
        ("APP_SIZE", "3"),
    ];
    let loader = Loader::new("APP_", "app.conf").env(env);
    assert_eq!(
        loader.files(),
        ["/etc".as_ref(), home.path(), named.path(), ".".as_ref()]
            .map(|folder| folder.join("app.conf"))
    );
    let mut config = loader.load::<App>().unwrap();
    assert_eq!(
        (config.size, config.tcp.port, &*config.r#type, config.warnings()),
        (Bytes(3), 2, "home", &[][..])
    );
    assert_eq!(config.get("size").unwrap().origin(), &Origin::Environment);
    assert_eq!(
        config.get("APP_TCP_PORT").unwrap().origin(),
        &Origin::File { path: named.path().join("app.conf").into(), line: 2 }
    );
    config.set("app_size", "4k").unwrap();
    assert_eq!((config.size, config.get("SIZE").unwrap().origin()), (Bytes(4096), &Origin::Set));
}

#[test]
fn a_loader_keeps_no_variable_that_it_does_not_read() {
    let shown =
        format!("{:?}", Loader::isolated("APP_").env([("TOKEN", "secret"), ("app_size", "1")]));
    assert!(shown.contains("app_size") && !shown.contains("secret"));
}

#[test]
fn a_refused_set_changes_nothing() {
    let mut config = Loader::isolated("APP_").load::<App>().unwrap();
    let mut refusal = |name: &str, text: &str| config.set(name, text).unwrap_err().to_string();
    assert_eq!(
        refusal("tcp_listen", "1e6"),
        "the program: APP_TCP_PORT: cannot read \"1e6\": expected a whole number from 0 to 65535"
    );
    assert_eq!(refusal("SIZ", "1"), "the program: SIZ is not a setting; the nearest is APP_SIZE");
    assert!(refusal("tcp_nagle", "y").ends_with("it is always off"));
    assert!(
        config.get("APP_TCP").is_none()
            && config.settings().all(|setting| setting.origin() == &Origin::Default)
    );
    assert_eq!(
        config.into_inner(),
        App { size: Bytes(8192), tcp: Tcp { port: 80 }, r#type: String::new() }
    );
}

#[test]
fn every_problem_is_reported_at_once_with_its_place() {
    let file = "APP_SIZE=8x\njust words\nAPP_TYPE=\"open\nAPP_TCP_PORT=1\nAPP_TCP_LISTEN=2\nAPP_TYPE='a' b\nAPP_SIEZ=1";
    let error = load(file, &[("APP_SIZE", "1"), ("APP_TYPE", "a\x1b[2J")]).unwrap_err();
    let expected = [
        "app.conf:1: APP_SIZE: cannot read \"8x\": expected a size such as 4096, 8k or 1.5GB",
        "app.conf:2: expected NAME=value",
        "app.conf:3: the quote is not closed",
        "app.conf:5: APP_TCP_LISTEN and APP_TCP_PORT are one setting, but have different values",
        "app.conf:6: there is text after the closing quote",
        r#"the environment: APP_TYPE: cannot read "a\u{1b}[2J": expected text on one line"#,
        "app.conf:7: APP_SIEZ is not a setting; the nearest is APP_SIZE",
    ];
    assert_eq!(
        (texts(error.problems()), error.to_string().lines().count()),
        (expected.map(String::from).to_vec(), 7)
    );
}

#[test]
fn unknown_deprecated_and_repeated_names_are_warnings() {
    let env = [("APP_CONFIG_DIR", "no/such"), ("APP_TCP_PROT", "1"), ("OTHER", "1")];
    let config = load("SIZE=1\nAPP_TCP_NAGLE=y\nAPP_TYPE=a\nAPP_TYPE=a\nAPP_TYPE=b", &env).unwrap();
    let warnings = texts(config.warnings());
    assert_eq!(warnings[0], "the environment: APP_CONFIG_DIR is no/such, which is not a directory");
    assert_eq!(warnings[1], "app.conf:1: SIZE is not a setting; the nearest is APP_SIZE");
    assert_eq!(
        warnings[2],
        "app.conf:2: APP_TCP_NAGLE is deprecated and has no effect: it is always off"
    );
    assert!(
        warnings[3].starts_with("app.conf:5: APP_TYPE replaces its value from")
            && warnings[3].ends_with("app.conf:4")
    );
    assert_eq!(
        warnings[4..],
        ["the environment: APP_TCP_PROT is not a setting; the nearest is APP_TCP_PORT"]
    );
    assert_eq!(config.r#type, "b");
}

#[test]
fn a_file_reads_the_same_however_it_was_typed_or_saved() {
    let files: [&[u8]; 5] = [
        b"APP_SIZE=1k\nAPP_TYPE=a#b c\n",
        b"\xef\xbb\xbfAPP_SIZE=1k\r\n\r\nAPP_TYPE=a#b c",
        b"# caf\xe9\r; note\r[net] # note\r  app_size : 1 K ; note\r\tApp_Type = a#b c # note\r",
        b"export APP_SIZE='1k'\nexport  APP_TYPE=\"a#b c\" # note",
        "APP_SIZE\u{a0}=\u{a0}1k\nAPP_TYPE=a#b c  ".as_bytes(),
    ];
    for file in files {
        let config = load(file, &[]).unwrap();
        assert_eq!(
            (config.size, &*config.r#type, config.warnings()),
            (Bytes(1024), "a#b c", &[][..])
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_the_cause() {
    let refusal = |contents: &[u8]| texts(load(contents, &[]).unwrap_err().problems()).concat();
    assert!(load(vec![b'#'; 1 << 20], &[]).is_ok());
    assert_eq!(
        refusal(&vec![b'#'; (1 << 20) + 1]),
        "app.conf: cannot read the file: it is larger than the limit of 1 MB"
    );
    assert!(
        refusal(b"\xff\xfeA\0P\0").contains("UTF-16")
            && refusal(b"APP_TYPE=caf\xe9").contains("UTF-8")
    );
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("app.conf")).unwrap();
    let loader = Loader::new("APP_", "app.conf").env([("", ""); 0]).search_path([folder.path()]);
    assert!(loader.load::<App>().unwrap_err().to_string().contains("not a regular file"));
}

#[test]
fn what_is_printed_reads_back() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut config = load("", &[("APP_TCP_LISTEN", "0x10")]).unwrap();
    let block = "\n\n# The port.\n# It must be free.\n# syntax: a whole number from 0 to 65535\n\
                 # alias: APP_TCP_LISTEN\n# default: 80\n# from: the environment\nAPP_TCP_PORT=16\n\n";
    assert!(format!("{config:#}").contains(block));
    assert_eq!(config.to_string(), "APP_SIZE=8K\nAPP_TCP_PORT=16\nAPP_TYPE=\n");
    for _ in 0..500 {
        let text: String = (0..rng.usize(..6))
            .map(|_| {
                *rng.choice(&['a', ' ', '#', ';', '"', '\'', '=', '\\', '[', ']', 'é']).unwrap()
            })
            .collect();
        config.set("type", &text).unwrap();
        assert_eq!(*load(format!("{config:#}"), &[]).unwrap(), *config);
    }
}

#[test]
fn a_wrong_declaration_is_an_error() {
    mpi_errcode::settings! {
        #[allow(dead_code)]
        struct Wrong { tcp_port: u8 = "256"; tcp: Tcp; }
    }
    let error = Loader::isolated("APP_").load::<Wrong>().unwrap_err().to_string();
    assert!(
        error.starts_with("the default: APP_TCP_PORT: cannot read \"256\"")
            && error.ends_with("two settings are called APP_TCP_PORT")
    );
}

#[test]
fn a_junk_file_gets_a_short_answer_whose_errors_and_warnings_can_be_told_apart() {
    let error = load("junk\nAPP_SIZ=1\n".repeat(50_000), &[]).unwrap_err();
    assert_eq!(
        [error.errors().len(), error.warnings().len(), error.problems().len()],
        [21, 21, 42]
    );
    assert!(
        error.errors().iter().all(Problem::is_error)
            && !error.warnings().iter().any(Problem::is_error)
    );
    assert_eq!(
        texts(error.errors())[20],
        "app.conf: 49980 more like these; is this a settings file?"
    );
    assert_eq!(error.to_string().matches("\nwarning: ").count(), 21);
    let config = load("APP_SIZ=1\n".repeat(100) + "APP_SIZE=1", &[]).unwrap();
    assert_eq!((config.size, config.warnings().len()), (Bytes(1), 21));
}

#[test]
#[cfg(unix)]
fn a_home_that_cannot_be_searched_is_a_warning() {
    // A link to itself stops root too, as a permission would not.
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().join("home");
    std::os::unix::fs::symlink(&home, &home).unwrap();
    let config = Loader::new("APP_", "app.conf").env([("HOME", &home)]).load::<App>().unwrap();
    assert!(texts(config.warnings()).concat().contains("its directory cannot be searched"));
}
