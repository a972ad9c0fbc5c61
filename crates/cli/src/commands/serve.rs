use std::io::{IsTerminal, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use axum::http::{HeaderValue, Uri};
use axum::middleware::map_request;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{DefaultPredicate, NotForContentType, Predicate};

use crate::collector::{self, Caps, Store};
use crate::descriptors::Budget;
use crate::server::{connections, leftovers, pages};
use crate::site::Site;

#[derive(clap::Args)]
pub struct Args {
    /// The site's folder; by default the built-in site
    site: Option<PathBuf>,
    /// The port; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The address to listen on; 0.0.0.0 opens it to the network
    #[arg(long, default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Where logs are stored
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// Also collect for a site hosted at this origin, such as https://name.github.io. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    allow_origin: Vec<HeaderValue>,
    /// Only collect, and serve no site
    #[arg(long, conflicts_with = "site")]
    collect_only: bool,
    /// Refuse new runs beyond this many
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    max_runs: usize,
    /// Refuse logs beyond this many megabytes in all
    #[arg(long, value_name = "MB", default_value_t = 10_000)]
    max_disk_mb: u32,
    /// Serve this folder's files ahead of the site's
    #[arg(long, value_name = "DIR", hide = true)]
    overlay: Option<PathBuf>,
}

/// The origin of an address, as a browser sends it.
fn origin(text: &str) -> Result<HeaderValue, String> {
    let uri = text.to_ascii_lowercase().parse::<Uri>().unwrap_or_default();
    let (scheme, usual_port) = match uri.scheme_str() {
        Some("https") => ("https", ":443"),
        Some("http") => ("http", ":80"),
        _ => return Err("an origin begins with https:// or http://".into()),
    };
    let host = uri.authority().map_or("", |authority| authority.as_str());
    format!("{scheme}://{}", host.strip_suffix(usual_port).unwrap_or(host))
        .parse()
        .map_err(|_| "not an origin".into())
}

pub fn run(args: Args, out: &mut impl Write) -> Result<()> {
    let mut sites = Vec::new();
    if !args.collect_only {
        sites.extend(args.overlay.as_deref().map(Site::folder).transpose()?);
        sites.push(Site::open(args.site.as_deref())?);
    }
    let apart = "the data folder can't be the site's own, or logs would be published with it";
    ensure!(!args.data.join("index.html").exists(), "{apart}");
    let runtime = tokio::runtime::Runtime::new()?;
    let address = SocketAddr::new(args.host, args.port);
    let listener = runtime.block_on(async { connections::listen(address) });
    let listener =
        listener.with_context(|| format!("can't listen on {address}; choose another port with --port"))?;
    let caps = Caps { runs: args.max_runs, bytes: u64::from(args.max_disk_mb) * 1_000_000 };
    let store = Store::open(&args.data, caps)
        .with_context(|| format!("can't use the folder {}", args.data.display()))?;

    let mut address = listener.local_addr()?;
    if args.host.is_unspecified() {
        eprintln!(
            "Open to the network: other computers use this one's address, with port {}.",
            address.port()
        );
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    eprintln!("Logs go to {0}. The token for reading them is in {0}/.token", args.data.display());
    if std::io::stderr().is_terminal() {
        eprintln!("Token: {}", store.token());
    }
    writeln!(out, "{} http://{address}/", if sites.is_empty() { "Collecting at" } else { "Open" })?;
    let budget = Budget::claim();
    // A player needs a clip's length, and its ranges.
    let shrinks =
        DefaultPredicate::new().and(NotForContentType::new("video/")).and(NotForContentType::new("audio/"));
    let app = collector::routes(store, args.allow_origin)
        .merge(pages::routes(sites, budget.downloads))
        .layer(CompressionLayer::new().compress_when(shrinks))
        .layer(map_request(leftovers::discard_unread));
    runtime.block_on(connections::accept(listener, app, budget.connections))
}
