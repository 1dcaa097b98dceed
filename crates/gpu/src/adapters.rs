//! Finding each GPU once.

use std::{cmp::Reverse, collections::HashSet, fmt, path::Path};

use wgpu::{AdapterInfo, Backend, DeviceType, InstanceDescriptor, InstanceFlags};

/// A Linux GPU has one of these: through the kernel's own drivers, NVIDIA's, Jetson's, WSL or Mali's.
const DEVICE_FILES: [&str; 5] =
    ["/dev/dri", "/dev/nvidiactl", "/dev/nvmap", "/dev/dxg", "/dev/mali0"];

/// A GPU, or a driver that imitates one on the CPU, not yet opened.
#[derive(Clone, Debug)]
pub struct Adapter {
    pub(crate) raw: wgpu::Adapter,
    info: AdapterInfo,
}

impl Adapter {
    /// Every hardware GPU once or, if there is none, a software adapter, if there is one.
    ///
    /// `WGPU_BACKEND` narrows the search to `vulkan`, `metal` or `dx12`.
    pub fn find() -> Vec<Adapter> {
        let options = InstanceDescriptor {
            flags: InstanceFlags::empty(),
            ..InstanceDescriptor::new_without_display_handle()
        };
        if wgpu::Instance::enabled_backend_features().is_empty() {
            return Vec::new();
        }
        let instance = wgpu::Instance::new(options.with_env());
        let listed = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        let infos: Vec<_> = listed.iter().map(wgpu::Adapter::get_info).collect();
        let adapter =
            |index: usize| Adapter { raw: listed[index].clone(), info: infos[index].clone() };
        choose(&infos).into_iter().map(adapter).collect()
    }

    /// Every hardware GPU once.
    pub fn find_hardware() -> Vec<Adapter> {
        // Loading the drivers only to find nothing takes a while, and some complain on stderr.
        if cfg!(target_os = "linux") && !DEVICE_FILES.iter().any(|file| Path::new(file).exists()) {
            return Vec::new();
        }
        Adapter::find().into_iter().filter(|adapter| !adapter.is_software()).collect()
    }

    /// Whether it really runs on the CPU, and so is slower than the CPU kernels.
    pub fn is_software(&self) -> bool {
        self.info.device_type == DeviceType::Cpu
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let software = if self.is_software() { ", software" } else { "" };
        write!(f, "{} [{:?}{software}]", self.info.name, self.info.backend)
    }
}

/// Names cannot tell one card listed twice from two cards of a kind, so this keeps to the back end
/// that lists the most. Within it, two drivers for one card give the same bus address.
fn choose(listed: &[AdapterInfo]) -> Vec<usize> {
    let hardware_of = |backend| {
        let mut addresses = HashSet::new();
        let is_new_card = |&index: &usize| {
            let AdapterInfo { device_pci_bus_id: address, device_type, .. } = &listed[index];
            listed[index].backend == backend
                && *device_type != DeviceType::Cpu
                && (address.is_empty() || addresses.insert(address))
        };
        (0..listed.len()).filter(is_new_card).collect::<Vec<_>>()
    };
    let lists = [Backend::Metal, Backend::Vulkan, Backend::Dx12].map(hardware_of);
    let most = lists.into_iter().min_by_key(|cards| Reverse(cards.len()));
    most.filter(|cards| !cards.is_empty()).unwrap_or_else(|| (0..listed.len()).take(1).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use {Backend::*, DeviceType::*};

    fn chosen(listed: &[(Backend, DeviceType, &str)]) -> Vec<usize> {
        let info = |&(backend, kind, address): &(_, _, &str)| AdapterInfo {
            device_pci_bus_id: address.to_owned(),
            ..AdapterInfo::new(kind, backend)
        };
        choose(&listed.iter().map(info).collect::<Vec<_>>())
    }

    #[test]
    fn each_card_is_chosen_once() {
        let twins = [(Vulkan, DiscreteGpu, "01"), (Vulkan, DiscreteGpu, "02")];
        let again = [(Dx12, DiscreteGpu, ""), (Dx12, DiscreteGpu, "")];
        assert_eq!(chosen(&[again, twins].concat()), [2, 3]);
        assert_eq!(chosen(&[twins, twins].concat()), [0, 1]);
        assert_eq!(chosen(&[twins[0], again[0], (Dx12, IntegratedGpu, "")]), [1, 2]);
    }

    #[test]
    fn software_is_the_last_resort() {
        let software = [(Vulkan, Cpu, ""), (Dx12, Cpu, "")];
        assert_eq!(chosen(&[software[0], (Vulkan, IntegratedGpu, "")]), [1]);
        assert_eq!(chosen(&software), [0]);
        assert_eq!(chosen(&[]), [0; 0]);
    }
}
