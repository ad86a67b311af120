//! An HTTP server on loopback that answers as a test tells it to, and remembers what it was asked.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    headers: Vec<String>,
    pub body: Value,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

pub struct Response {
    pub bytes: Vec<u8>,
    /// Whether the connection then stays open, and silent.
    pub hangs: bool,
}

/// `head` is the status, and any headers after it. The body ends with the connection.
pub fn respond(head: &str, body: impl AsRef<[u8]>) -> Response {
    let head = format!("HTTP/1.1 {head}\r\ncontent-type: application/json\r\nconnection: close\r\n\r\n");
    Response { bytes: [head.as_bytes(), body.as_ref()].concat(), hangs: false }
}

pub struct Mock {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Mock {
    /// `answer` also gets the number of earlier requests.
    pub fn new(answer: impl Fn(&Request, usize) -> Response + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock =
            Self { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = mock.requests.clone();
        let serve = move |mut stream: TcpStream| -> io::Result<()> {
            let request = read(&stream)?;
            let earlier = requests.lock().unwrap().len();
            requests.lock().unwrap().push(request.clone());
            let Response { bytes, hangs } = answer(&request, earlier);
            stream.write_all(&bytes)?;
            if hangs { io::copy(&mut stream, &mut io::sink()).map(drop) } else { Ok(()) }
        };
        thread::spawn(move || listener.incoming().for_each(|stream| drop(stream.and_then(&serve))));
        mock
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

fn read(stream: &TcpStream) -> io::Result<Request> {
    let mut reader = BufReader::new(stream);
    let headers: Vec<String> =
        (&mut reader).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
    let path = headers.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default().into();
    let mut request = Request { path, headers, body: Value::Null };
    let mut body = vec![0; request.header("content-length").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body)?;
    request.body = serde_json::from_slice(&body).unwrap_or_default();
    Ok(request)
}
