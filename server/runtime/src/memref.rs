//! MLIR's memref descriptors.

use std::ops::Range;

use crate::device::Address;

/// A `memref<*x…>`.
#[repr(C)]
pub struct Unranked {
    pub rank: usize,
    pub descriptor: *const isize,
}

/// The offset and strides count elements.
#[derive(Clone, Copy)]
pub struct MemRef<'a> {
    pub base: Address,
    pub offset: isize,
    pub sizes: &'a [isize],
    pub strides: &'a [isize],
}

impl MemRef<'_> {
    /// # Safety
    /// `descriptor` must point at the allocated and aligned pointers, the offset, and `rank` sizes and strides.
    pub unsafe fn read(rank: usize, descriptor: *const isize) -> Self {
        // SAFETY: the caller says so.
        let words = unsafe { std::slice::from_raw_parts(descriptor, 3 + 2 * rank) };
        let (sizes, strides) = words[3..].split_at(rank);
        Self { base: words[1] as Address, offset: words[2], sizes, strides }
    }

    pub fn address(&self, offset: isize, element_bytes: usize) -> Address {
        self.base.wrapping_add_signed((self.offset + offset) * element_bytes as isize)
    }

    /// From the lowest byte to the highest.
    pub fn extent(&self, element_bytes: usize) -> Range<Address> {
        if self.sizes.contains(&0) {
            return self.base..self.base;
        }
        let reaches = self.sizes.iter().zip(self.strides).map(|(size, stride)| (size - 1) * stride);
        let (low, high) = reaches.fold((0, 0), |(low, high), reach| (low + reach.min(0), high + reach.max(0)));
        self.address(low, element_bytes)..self.address(high + 1, element_bytes)
    }

    /// The longest runs of elements that are adjacent both here and in `other`, which has the same sizes: the offset of
    /// each in both, and its length.
    pub fn runs(&self, other: &Self) -> impl Iterator<Item = (isize, isize, usize)> {
        let (mut outer, mut length) = (self.sizes.len(), 1);
        while let Some(inner) = outer.checked_sub(1)
            && (self.sizes[inner] == 1 || (self.strides[inner] == length && other.strides[inner] == length))
        {
            (outer, length) = (inner, length * self.sizes[inner]);
        }
        let count = if length == 0 { 0 } else { self.sizes[..outer].iter().product() };
        (0..count).map(move |mut number| {
            let (mut here, mut there) = (0, 0);
            for axis in (0..outer).rev() {
                here += number % self.sizes[axis] * self.strides[axis];
                there += number % self.sizes[axis] * other.strides[axis];
                number /= self.sizes[axis];
            }
            (here, there, length as usize)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offsets(sizes: &[isize], strides: &[isize]) -> Vec<isize> {
        let along = |starts: Vec<isize>, (&size, &stride): (&isize, &isize)| {
            starts.iter().flat_map(|start| (0..size).map(move |index| start + index * stride)).collect()
        };
        sizes.iter().zip(strides).fold(vec![0], along)
    }

    #[test]
    fn runs_and_extents_cover_exactly_the_elements() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let sizes: Vec<_> = (0..random.usize(..4)).map(|_| random.isize(0..4)).collect();
            let [left, right] = [(); 2].map(|()| sizes.iter().map(|_| random.isize(-1..5)).collect::<Vec<_>>());
            let [to, from] = [&left, &right].map(|strides| MemRef { base: 400, offset: 5, sizes: &sizes, strides });
            let each = |(to, from, length)| (0..length as isize).map(move |step| (to + step, from + step));
            let visited: (Vec<_>, Vec<_>) = to.runs(&from).flat_map(each).unzip();
            assert_eq!(visited, (offsets(&sizes, &left), offsets(&sizes, &right)));
            let addresses = || visited.0.iter().map(|&offset| to.address(offset, 4));
            assert_eq!(to.extent(4), addresses().min().unwrap_or(400)..addresses().max().map_or(400, |last| last + 4));
        }
    }

    #[test]
    fn a_dense_memref_is_one_run() {
        let dense = MemRef { base: 0, offset: 0, sizes: &[4, 1, 8], strides: &[8, 99, 1] };
        assert_eq!(dense.runs(&dense).collect::<Vec<_>>(), [(0, 0, 32)]);
    }
}
