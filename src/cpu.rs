//! Picks processor extensions at run time, so that one binary is fast on new processors and still
//! runs on old ones.

/// Whether AVX2, BMI1, BMI2, LZCNT and POPCNT may all be used.
///
/// `BOARDROOM_PORTABLE=1` answers no, so that the portable code can be tried on any machine.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn has_extensions() -> bool {
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    const UNKNOWN: u8 = 0;
    const ABSENT: u8 = 1;
    const PRESENT: u8 = 2;
    static STATE: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[cold]
    fn detect() -> bool {
        let present = std::env::var_os("BOARDROOM_PORTABLE").is_none_or(|value| value != "1")
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        STATE.store(if present { PRESENT } else { ABSENT }, Relaxed);
        present
    }

    let state = STATE.load(Relaxed);
    state == PRESENT || (state == UNKNOWN && detect())
}

/// Whether NEON may be used, which every such processor has.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub fn has_extensions() -> bool {
    cfg!(target_feature = "neon")
}

/// Runs `work`, compiled for the extensions if the processor has them.
///
/// Only code inlined into the closure benefits, so mark it and its hot callees `#[inline(always)]`.
#[inline(always)]
pub fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn extended<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        if has_extensions() {
            // SAFETY: `has_extensions` has checked each feature that `extended` enables.
            return unsafe { extended(work) };
        }
    }

    // Out of line, so that callers do not carry the stack frame of a path they never take.
    #[cfg_attr(target_arch = "x86_64", inline(never))]
    fn portable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    portable(work)
}

/// Asks for `value` to be brought into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes nothing that a program sees.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}

/// Asks for untouched memory to come in large pages, which makes random access to it much faster.
pub fn prefer_large_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const LARGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.addr().wrapping_neg() % LARGE_PAGE;
        let length = size_of_val(memory).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        let advice = rustix::mm::Advice::LinuxHugepage;
        // SAFETY: the range is empty or within `memory`, and this advice leaves its contents alone.
        let _ = unsafe { rustix::mm::madvise(start.wrapping_add(skipped).cast(), length, advice) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}
