//! `bmn serve` as a real process, asked over plain HTTP. The pages are tested by `.ci/web`.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
};

use crate::common::{BMN, Scratch};
use serde_json::{Value, json};

const CASELLA: &str = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA";

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(args: &[&str]) -> Server {
        let mut command = Command::new(BMN);
        command.args(["serve", "--port", "0"]).args(args);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { process, address: url["http://".len()..].trim_end_matches('/').to_owned() }
    }

    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let request =
            format!("{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn get(&self, path: &str) -> (u16, String) {
        reply(self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.address), ""))
    }

    fn ask(&self, route: &str, body: &Value) -> TcpStream {
        let head = "HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json";
        self.send(&format!("POST /api/{route} {head}"), &body.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn reply(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.to_owned())
}

fn object((status, body): (u16, String)) -> Value {
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

#[test]
fn it_answers_only_on_loopback_and_to_loopback_names() {
    let server = Server::start(&[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let status = |head: &str| reply(server.send(head, "")).0;
    for host in ["localhost", "LOCALHOST:9000", "127.0.0.1:1", "[::1]:80"] {
        assert_eq!(status(&format!("GET / HTTP/1.1\r\nHost: {host}")), 200, "{host}");
    }
    for host in ["example.test", "localhost.example.test", "127.0.0.1.example.test:80", ""] {
        for path in ["/", "/api/runs", "/nothing"] {
            assert_eq!(status(&format!("GET {path} HTTP/1.1\r\nHost: {host}")), 403, "{host}");
        }
    }
    assert_eq!(status("GET / HTTP/1.0"), 403);
}

#[test]
fn it_serves_no_file_from_disk() {
    let server = Server::start(&["--dir", env!("CARGO_MANIFEST_DIR")]);
    assert_eq!(server.get("/js/main.js").0, 200);
    for path in ["/Cargo.toml", "/js/../Cargo.toml", "/api/runs/Cargo.toml"] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
}

#[test]
fn a_plain_form_cannot_make_it_play() {
    let server = Server::start(&[]);
    let head = "POST /api/play HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain";
    assert_eq!(reply(server.send(head, r#"{"deal": "J/-"}"#)).0, 415);
}

#[test]
fn it_reads_deals_and_refuses_them_as_the_command_line_does() {
    let server = Server::start(&[]);
    let read = |body: Value| reply(server.ask("deal", &body));
    for text in ["j--/-j-", "Player 1: J 5 6\r\n\r\nPlayer 2: 7 J 8\r\n", "100/010"] {
        assert_eq!(object(read(json!({ "deal": text })))["deal"], "J--/-J-", "{text}");
    }
    assert_eq!(object(read(json!({ "deal": "2/3", "notation": "digits" })))["deal"], "Q/K");
    for text in ["J-?/--", "J--/", "J--"] {
        let (status, message) = read(json!({ "deal": text }));
        let stderr = Command::new(BMN).args(["play", text]).output().unwrap().stderr;
        assert_eq!(status, 400);
        assert!(String::from_utf8(stderr).unwrap().trim_end().ends_with(&message), "{message}");
    }
    assert_eq!(read(json!({ "deal": "2/3" })).1, "the digits could be debts or ranks");
    assert_eq!(read(json!({ "deal": "J/-\nQ/-" })).1, "this reads as 2 deals: give one");
    assert_eq!(read(json!({ "deal": " " })).0, 400);
    assert!(read(json!({ "deal": "J/-", "rules": "mine" })).1.contains("unknown rules"));
}

#[test]
fn a_family_comes_with_its_fair_deals() {
    let server = Server::start(&[]);
    let family = object(reply(server.ask("family", &json!({ "deal": CASELLA }))));
    let count = |field: &str| family[field].as_array().unwrap().len();
    assert_eq!([count("positions"), count("points"), count("fair")], [2670, 2670, 30]);
    assert_eq!(family["positions"][family["start"].as_u64().unwrap() as usize], CASELLA);
}

#[test]
fn a_huge_deal_gets_a_bounded_answer() {
    let server = Server::start(&[]);
    let card = |place: usize| b"-JQKA--------"[place * place * 31 % 10_007 % 13] as char;
    let cards: String = (0..10_000).map(card).collect();
    let huge = json!({ "deal": format!("{}/{}", &cards[..5000], &cards[5000..]) });
    let (game, family) = (server.ask("play", &huge), server.ask("family", &huge));
    assert_eq!(server.get("/").0, 200);

    let game = object(reply(game));
    assert_eq!((&game["outcome"], &game["tricks"]), (&json!("undecided"), &json!(5000)));
    let (status, message) = reply(family);
    assert!(status == 400 && message.contains("more than 1,600 positions"), "{message}");
    let too_long = json!({ "deal": "-".repeat(256 * 1024) });
    let refusal = (413, "the text is over the limit of 256 KiB".to_owned());
    assert_eq!(reply(server.ask("deal", &too_long)), refusal);
}

#[test]
fn a_busy_port_or_a_directory_that_cannot_be_one_is_named() {
    let server = Server::start(&[]);
    let port = server.address.split_once(':').unwrap().1;
    for (args, status, cause) in
        [(["--port", port], 1, port), (["--dir", "Cargo.toml/runs"], 2, "Cargo.toml/runs")]
    {
        let output = Command::new(BMN).arg("serve").args(args).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause));
    }
}

fn watch(server: &Server, run: &str) -> Value {
    object(reply(server.ask("runs", &json!({ "run": run, "width": 800 }))))
}

fn error(listing: &Value) -> &str {
    assert!(listing["run"].is_null(), "{listing}");
    listing["error"].as_str().unwrap()
}

#[test]
fn a_directory_that_is_not_there_yet_is_watched() {
    let scratch = Scratch::new();
    let server = Server::start(&["--dir", scratch.path("runs").to_str().unwrap()]);
    let listing = object(reply(server.ask("runs", &json!({ "width": 800 }))));
    assert_eq!((&listing["names"], &listing["error"]), (&json!([]), &Value::Null));
    assert!(!scratch.path("runs").exists());
    scratch.json("census --deck 4,2,0,0,0 --dir runs/late");
    assert_eq!(watch(&server, "late")["run"]["items"], 15);
}

#[test]
fn a_run_is_shown_as_it_is_reported_until_it_is_damaged() {
    let scratch = Scratch::new();
    let census = scratch.json("census --deck 12,2,2,0,0 --dir run");
    let server = Server::start(&["--dir", scratch.path("run").to_str().unwrap()]);
    let run = &watch(&server, ".")["run"];
    assert_eq!((&run["items"], &run["finished"]), (&census["deals"], &json!(true)));
    assert_eq!(run["best"][0], census["longest_by_tricks"]);

    let journal = "run/shard-0-of-1.journal";
    scratch.write(journal, scratch.read(journal).replace("314", "315"));
    let run = &watch(&server, ".")["run"];
    assert!(run["items"] == 0 && run["notes"].to_string().contains("damaged"), "{run}");
    fs::File::create(scratch.path(journal)).unwrap().set_len(257 << 20).unwrap();
    assert!(error(&watch(&server, ".")).contains("limit of 256 MiB"));
    scratch.write(journal, "");
    scratch.write("run/manifest.json", "{");
    assert!(error(&watch(&server, ".")).contains("manifest.json"));
}

#[test]
fn a_run_is_running_for_just_as_long_as_a_process_has_it() {
    let scratch = Scratch::new();
    scratch.json("hunt --time 0s --dir run --shard 0/2");
    let server = Server::start(&["--dir", scratch.path("run").to_str().unwrap()]);
    let run = || watch(&server, ".")["run"].take();
    assert_eq!(run()["running"], false);
    let hunt = scratch.start("hunt --threads 1 --dir run --shard 1/2");
    let hunt = hunt.until(|_| run()["running"] == true);
    assert_eq!(run()["running_shards"], json!(["1/2"]));
    hunt.signal("KILL");
    assert_eq!(run()["running"], false);
}

#[test]
fn hunts_of_one_deck_are_pooled_at_any_depth_and_packs_are_runs() {
    let scratch = Scratch::new();
    scratch.json("hunt --seed 1 --games 1e4 --dir runs/mine/here");
    scratch.json("hunt --seed 2 --games 2e4 --dir there");
    scratch.json("report there --pack runs/there.bmn --name Ann");
    scratch.json("hunt --deck camicia --games 1e4 --dir runs/forty");
    scratch.write("runs/torn.bmn", [0x1f, 0x8b]);
    let server = Server::start(&["--dir", scratch.path("runs").to_str().unwrap()]);
    let listing = watch(&server, "pool/36,4,4,4,4");
    let here = Path::new("mine").join("here");
    assert_eq!(listing["names"], json!(["forty", here, "there.bmn", "torn.bmn"]));
    assert_eq!(listing["pools"], json!(["pool/36,4,4,4,4"]));
    let (pool, report) = (&listing["run"], scratch.json("report runs/mine there --pack all.bmn"));
    let forecast = format!("forecast: {}", report["forecast"]["expected_tricks"]);
    assert_eq!((&pool["items"], &pool["tiles"][1][2]), (&json!(30_000), &json!(forecast)));
    assert!(pool["notes"].to_string().contains("torn.bmn: it is cut short"), "{pool}");
    assert_eq!(watch(&server, "there.bmn")["run"]["hunters"], json!(["Ann"]));

    let server = Server::start(&["--dir", scratch.path("all.bmn").to_str().unwrap()]);
    assert_eq!(watch(&server, ".")["run"]["best"], pool["best"]);
}

#[test]
fn a_census_of_all_cycles_shows_the_figures_of_its_report() {
    let scratch = Scratch::new();
    let census = scratch.json("census --deck 8,4,0,0,0 --all-cycles --dir run");
    let server = Server::start(&["--dir", scratch.path("run").to_str().unwrap()]);
    let run = watch(&server, ".")["run"].take();
    let tiles = run["tiles"].as_array().unwrap();
    for (term, field) in
        [("Games", "deals"), ("Cycles found", "cycles"), ("All cycles", "all_cycles")]
    {
        let tile = tiles.iter().find(|tile| tile[0] == term).unwrap();
        assert_eq!(tile[1], census[field].to_string(), "{term}");
    }
    let periods = |list: &Value| {
        Vec::from_iter(list.as_array().unwrap().iter().map(|it| it["period"].clone()))
    };
    assert_eq!(periods(&run["cycles"]), periods(&census["found"]));
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_directory_is_read() {
    let scratch = Scratch::new();
    let link = |name: &str, target: &str| {
        let _ = fs::remove_file(scratch.path(name));
        std::os::unix::fs::symlink(scratch.path(target), scratch.path(name)).unwrap();
    };
    for run in ["outside", "runs/journal", "runs/manifest", "runs/sound"] {
        scratch.json(&format!("census --deck 4,2,0,0,0 --dir {run}"));
    }
    link("runs/folder", "outside");
    link("runs/manifest/manifest.json", "outside/manifest.json");
    link("runs/journal/shard-0-of-1.journal", "outside/shard-0-of-1.journal");

    let server = Server::start(&["--dir", scratch.path("runs").to_str().unwrap()]);
    let sound = watch(&server, "sound");
    assert_eq!(sound["names"], json!(["journal", "manifest", "sound"]));
    assert_eq!(sound["run"]["items"], 15);
    for run in ["journal", "manifest"] {
        assert!(error(&watch(&server, run)).contains("follows no links"));
    }
    for run in ["folder", "../outside", scratch.path("outside").to_str().unwrap()] {
        assert!(error(&watch(&server, run)).contains("there is no run called"));
    }
}
