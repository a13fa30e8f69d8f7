//! A scripted HTTP server on the loopback address.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;

/// The head of each request so far.
pub type Requests = Arc<Mutex<Vec<String>>>;

/// The address of a server that gives `responses` in turn, and then the last one for ever.
pub fn serve(responses: &[&str]) -> (String, Requests) {
    let responses: Vec<_> = responses.iter().map(|response| format!("HTTP/1.1 {response}")).collect();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, requests) = (format!("http://{}", listener.local_addr().unwrap()), Requests::default());
    let log = Arc::clone(&requests);
    thread::spawn(move || {
        for (turn, mut stream) in listener.incoming().flatten().enumerate() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            log.lock().unwrap().push(lines.map(|line| line + "\n").collect());
            let _ = stream.write_all(responses[turn.min(responses.len() - 1)].as_bytes());
        }
    });
    (url, requests)
}
