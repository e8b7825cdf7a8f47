#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>

#include "browser/adb.hpp"
#include "browser/transport.hpp"

namespace framescope::browser {

/// The ports between this machine and Chrome on an Android device. The destructor closes those that it opened, and
/// warns if the device has been slowing itself down.
class Phone {
 public:
  explicit Phone(const std::string& serial);
  Phone(const Phone&) = delete;
  Phone& operator=(const Phone&) = delete;
  ~Phone();

  /// Of Chrome's DevTools, on this machine.
  const std::string& address() const { return address_; }
  std::unique_ptr<Transport> connect() const;

  /// Makes that port of the device's loopback lead to ours.
  void reverse(uint16_t port);

 private:
  /// Android's thermal status, from 0 for no throttling.
  int heat() const;

  Adb adb_;
  int heatAtStart_;
  std::string forwarded_;
  std::string address_;
  std::set<std::string> reversed_;
};

}  // namespace framescope::browser
