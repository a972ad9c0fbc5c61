use std::io::Write;
use std::path::PathBuf;

use affectarium_emotion::network::{BifError, MAX_BIF_BYTES, Network};
use affectarium_study::check::json;
use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Map, Value};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// A BIF file, as pgmpy, pyAgrum or bnlearn writes it
    network: PathBuf,
    /// The node whose posterior is printed
    #[arg(long, value_name = "NODE")]
    target: String,
    /// An observed state. Repeat it for more
    #[arg(long, value_name = "NODE=STATE")]
    given: Vec<String>,
}

pub fn run(Args { network: path, target, given }: Args, out: &mut impl Write) -> Result<()> {
    let bytes =
        files::read_up_to(&path, MAX_BIF_BYTES).with_context(|| format!("can't read {}", path.display()))?;
    let network = read(&bytes).with_context(|| path.display().to_string())?;
    let target = node(&network, &target)?;
    let evidence = given.iter().map(|given| finding(&network, given)).collect::<Result<Vec<_>>>()?;
    let chances = network.posterior(target, &evidence)?.into_iter().map(Value::from);
    let posterior: Map<_, _> = network.node(target)?.states.iter().cloned().zip(chances).collect();
    Ok(writeln!(out, "{}", Value::from(posterior))?)
}

fn read(bytes: &[u8]) -> Result<Network> {
    if bytes.len() > MAX_BIF_BYTES {
        bail!(BifError::TooLong);
    }
    if bytes.starts_with(&[0x1f, 0x8b]) {
        bail!("the file is compressed; unpack it first, with gunzip");
    }
    let text =
        json::decode(bytes).map_err(|cause| anyhow!("{cause}; save the file with the encoding UTF-8"))?;
    Ok(Network::from_bif(&text)?)
}

/// The name that is `typed`, or else the only one that differs from it in letter case alone.
fn spelt<'a>(names: impl Iterator<Item = &'a String> + Clone, typed: &str) -> Option<&'a str> {
    let mut near = names.clone().filter(|name| name.to_lowercase() == typed.trim().to_lowercase());
    let only = near.next().filter(|_| near.next().is_none());
    names.into_iter().find(|name| *name == typed).or(only).map(String::as_str)
}

fn node<'a>(network: &'a Network, typed: &str) -> Result<&'a str> {
    const SHOWN: usize = 40;
    let names = network.nodes().iter().map(|node| &node.name);
    spelt(names.clone(), typed).with_context(|| {
        let more = if names.len() > SHOWN { ", …" } else { "" };
        let shown: Vec<_> = names.take(SHOWN).map(|name| format!("{name:?}")).collect();
        format!("there is no node named {typed:?}; the network has {}{more}", shown.join(", "))
    })
}

/// Either name may hold an equals sign, as in `CO2Report=>=7.5`, so the cut is the first that leaves a node's name.
fn finding<'a>(network: &'a Network, given: &'a str) -> Result<(&'a str, &'a str)> {
    let mut cuts = given.match_indices('=').map(|(at, _)| (&given[..at], &given[at + 1..]));
    let first = cuts.clone().next().with_context(|| format!("--given takes NODE=STATE, not {given:?}"))?;
    let (name, state) = cuts.find(|(name, _)| node(network, name).is_ok()).unwrap_or(first);
    let name = node(network, name)?;
    Ok((name, spelt(network.node(name)?.states.iter(), state).unwrap_or(state)))
}
