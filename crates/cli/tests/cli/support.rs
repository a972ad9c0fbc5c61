use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use affectarium_scenes::Seed;
use affectarium_scenes::dungeon::Skill;
use affectarium_study::check::{Ready, check};
use affectarium_study::controller::{Controller, Launch};
use affectarium_study::delivery::{Reply, Request};
use affectarium_study::log::Log;
use affectarium_study::robot::{Robot, at_random};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_affectarium");

pub fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn study(name: &str) -> Ready {
    let mut read =
        |path: &str| std::fs::read(root().join("static").join(path)).map_err(|error| error.to_string());
    check(&read(&format!("studies/{name}.json")).unwrap(), &mut read).ready.unwrap()
}

pub fn finished(study: &Ready, seed: u64) -> Log {
    let mut controller = Controller::new(study, Launch::simulated(Seed(seed)));
    Robot::new(Skill::Expert, 0).finish(&mut controller, &mut at_random(Seed(seed))).unwrap()
}

/// A running `affectarium serve`, killed when dropped.
pub struct Server {
    pub child: Child,
    pub url: String,
    agent: ureq::Agent,
    errors: tempfile::NamedTempFile,
}

impl Server {
    pub fn start(data: &Path, arguments: &[&str]) -> Self {
        Self::spawn(Command::new(PROGRAM), data, arguments)
    }

    /// Under a limit of the shell's `ulimit`, such as `-n 64`.
    #[cfg(unix)]
    pub fn limited(limit: &str, data: &Path, arguments: &[&str]) -> Self {
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!(r#"trap '' XFSZ; ulimit {limit}; exec "$0" "$@""#), PROGRAM]);
        Self::spawn(shell, data, arguments)
    }

    /// A bare connection, for requests that a client wouldn't make.
    pub fn connect(&self) -> TcpStream {
        let stream =
            TcpStream::connect(self.url.trim_start_matches("http://").trim_end_matches('/')).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(100))).unwrap();
        stream
    }

    /// What it has written to standard error so far.
    pub fn said(&self) -> String {
        std::fs::read_to_string(&self.errors).unwrap()
    }

    pub fn fetch(&self, path: &str, headers: &[(&str, &str)]) -> ureq::http::Response<Vec<u8>> {
        let mut request = self.agent.get(format!("{}{path}", self.url));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        request.call().unwrap().map(|mut body| body.read_to_vec().unwrap())
    }

    fn spawn(mut command: Command, data: &Path, arguments: &[&str]) -> Self {
        command.args(["serve", "--port", "0", "--data"]).arg(data).args(arguments);
        let errors = tempfile::NamedTempFile::new().unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(errors.reopen().unwrap()).spawn().unwrap();
        let line =
            BufReader::new(child.stdout.take().unwrap()).lines().next().expect("the server starts").unwrap();
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { child, url: line.rsplit(' ').next().unwrap().into(), agent, errors }
    }

    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<ureq::http::Response<String>, ureq::Error> {
        let mut request = ureq::http::Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let (head, mut body) = self.agent.run(request.body(body)?)?.into_parts();
        Ok(ureq::http::Response::from_parts(head, body.read_to_string()?))
    }

    /// Makes a request whose address is relative to the site.
    pub fn try_call(&self, request: &Request) -> Result<Reply, ureq::Error> {
        let bearer = format!("Bearer {}", request.bearer.as_deref().unwrap_or_default());
        let response =
            self.send(request.method, &request.url, &[("Authorization", &bearer)], request.body.as_bytes())?;
        Ok(Reply { status: response.status().as_u16(), body: response.into_body() })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
