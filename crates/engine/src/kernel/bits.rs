//! Scalar code with x86's newer instructions for bits, which packed positions do little else with.

#![allow(unsafe_code)]

/// Does `work`, a tenth to a fifth sooner where the processor has them. It must be `#[inline(always)]`, as must
/// all that it calls, since only inlined code is compiled for them.
#[inline(always)]
pub(crate) fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if are_present() {
        #[target_feature(enable = "bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has every feature that `enabled` enables.
        return unsafe { enabled(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
#[inline]
pub(super) fn are_present() -> bool {
    is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}
