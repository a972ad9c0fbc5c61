//! Accepting connections, and closing those that stall in either direction.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutWriter;

use crate::collector::STALL;

/// How long a client may take none of a reply.
const DOWNLOAD_STALL: Duration = Duration::from_secs(20);
/// What waits to be sent, in this program and again in the system. Left to itself the system takes megabytes,
/// behind which a slow reader would look like a stalled one.
const SEND_BUFFER: u32 = 128 * 1024;

pub fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // So that a restart can take the port back at once. On Windows this would mean sharing it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// In place of `axum::serve`, which waits for ever on a client. Beyond `most` connections, newcomers wait in the
/// system's queue. The peer's address is dropped here.
pub async fn accept(listener: TcpListener, app: Router, most: usize) -> Result<()> {
    let places = Arc::new(Semaphore::new(most));
    loop {
        let place = places.clone().acquire_owned().await?;
        let Ok((stream, _)) = listener.accept().await else {
            // The system is out of descriptors, most likely; connections that end will free some.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(DOWNLOAD_STALL));
        let connection = hyper::server::conn::http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(STALL)
            .max_buf_size(SEND_BUFFER as usize)
            // When places run short, an idle connection must not keep one.
            .keep_alive(places.available_permits() > most / 2)
            .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(app.clone()));
        tokio::spawn(async move {
            let _ = connection.await;
            drop(place);
        });
    }
}
