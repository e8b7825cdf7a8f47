#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace framescope::wgsl {

/// Owns the nodes of one module. They are freed together and never move.
class Arena {
 public:
  template <typename T>
  T* make(const T& value = {}) {
    return new (allocate<T>(1)) T(value);
  }

  template <typename T>
  std::span<T> copy(std::span<const T> values) {
    if (values.empty()) return {};
    T* first = allocate<T>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), first);
    return {first, values.size()};
  }

 private:
  template <typename T>
  T* allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 8);
    constexpr size_t kBlockSize = 32 << 10;
    const size_t size = (sizeof(T) * count + 7) & ~size_t{7};  // NOLINT(bugprone-sizeof-expression): T may be a pointer
    if (size > free_.size()) {
      const size_t blockSize = std::max(size, kBlockSize);
      free_ = {blocks_.emplace_back(new std::byte[blockSize]).get(), blockSize};
    }
    std::byte* start = free_.data();
    free_ = free_.subspan(size);
    return reinterpret_cast<T*>(start);
  }

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::span<std::byte> free_;
};

}  // namespace framescope::wgsl
