//! The `--devices` option.

use std::{collections::BTreeSet, fmt, str::FromStr};

use crate::Error;

/// Which GPUs to play on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Devices {
    /// Those that Slurm and the makers' variables leave to this process.
    #[default]
    Given,
    /// These of the given ones, counted from 0. With none, the CPU plays alone.
    Numbered(BTreeSet<usize>),
    /// Those at these PCI addresses, whoever they were given to.
    At(BTreeSet<String>),
    /// All, whoever they were given to.
    All,
}

impl Devices {
    /// Whether the CPU plays alone.
    pub fn are_none(&self) -> bool {
        *self == Devices::Numbered(BTreeSet::new())
    }

    /// Their numbers among the GPUs at these addresses, or the one that is not there.
    pub(super) fn among(&self, addresses: &[&str]) -> Result<BTreeSet<usize>, String> {
        match self {
            Devices::Given | Devices::All => Ok((0..addresses.len()).collect()),
            Devices::Numbered(numbers) => match numbers.range(addresses.len()..).next() {
                Some(missing) => Err(missing.to_string()),
                None => Ok(numbers.clone()),
            },
            Devices::At(wanted) => (wanted.iter())
                .map(|one| addresses.iter().position(|it| it == one).ok_or(format!("at {one}")))
                .collect(),
        }
    }
}

/// As `lspci`, `nvidia-smi` or bmn writes it, to the way that bmn does.
fn address(text: &str) -> Option<String> {
    let (place, function) = text.split_once('.')?;
    let hex = |part| u32::from_str_radix(part, 16).ok();
    let (domain, bus, device) = match place.split(':').map(hex).collect::<Option<Vec<_>>>()?[..] {
        [domain, bus, device] => (domain, bus, device),
        [bus, device] => (0, bus, device),
        _ => return None,
    };
    Some(format!("{domain:04x}:{bus:02x}:{device:02x}.{:x}", hex(function)?))
}

impl FromStr for Devices {
    type Err = Error;

    fn from_str(text: &str) -> Result<Devices, Error> {
        let entries = || text.split(',').map(str::trim);
        let numbers = entries().map(|entry| entry.parse().ok()).collect::<Option<_>>();
        let addresses = entries().map(address).collect::<Option<_>>();
        match text {
            "given" => Ok(Devices::Given),
            "all" => Ok(Devices::All),
            "none" => Ok(Devices::Numbered(BTreeSet::new())),
            _ => numbers.map(Devices::Numbered).or(addresses.map(Devices::At)).ok_or_else(|| {
                Error::BadInput(format!(
                    "{text:?} names no devices: give numbers such as 0,2, PCI addresses such as 0000:65:00.0, `all` or `none`"
                ))
            }),
        }
    }
}

impl fmt::Display for Devices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries: Vec<String> = match self {
            Devices::Given => return f.write_str("given"),
            Devices::All => return f.write_str("all"),
            Devices::Numbered(numbers) if numbers.is_empty() => return f.write_str("none"),
            Devices::Numbered(numbers) => numbers.iter().map(usize::to_string).collect(),
            Devices::At(addresses) => addresses.iter().cloned().collect(),
        };
        f.write_str(&entries.join(","))
    }
}

#[test]
fn devices_are_picked_by_number_or_by_address() {
    let among = |text: &str| {
        let devices: Devices = text.parse().unwrap();
        assert_eq!(devices.to_string().parse::<Devices>().unwrap(), devices);
        devices.among(&["0000:1a:00.0", "0000:c1:00.0", ""]).map(Vec::from_iter)
    };
    assert_eq!(among("2, 0,2"), Ok(vec![0, 2]));
    assert_eq!(among("00000000:C1:00.0,1a:00.0"), Ok(vec![0, 1]));
    assert_eq!((among("all"), among("none")), (Ok(vec![0, 1, 2]), Ok(vec![])));
    assert_eq!(among("1,3"), Err("3".to_owned()));
    assert_eq!(among("2:00.0"), Err("at 0000:02:00.0".to_owned()));
    for bad in ["", "-1", "0,", "0,1a:00.0", "1.5", "first"] {
        assert!(bad.parse::<Devices>().is_err(), "{bad}");
    }
}
