#pragma once

#include "browser/byte_socket.hpp"
#include "browser/tab.hpp"

namespace framescope::browser {

/// Carries the bytes that go with evaluations in one realm; web/gpu/courier.ts is the other end.
///
/// The DevTools protocol reaches any realm but is slow with bulk. So once a few megabytes have passed, the realm is
/// asked to open WebSockets, which are many times faster. Where its content policy forbids that, or the browser may be
/// on another machine, the bytes stay in the protocol, as base64.
class Courier {
 public:
  /// `script` is an expression for the realm's Courier.
  Courier(Browser& browser, Tab& tab, Realm realm, std::string script);

  /// An expression to hand to the realm's Courier.unpack, in the next evaluation.
  std::string pack(Bytes bytes);
  /// Takes what the realm's Courier.pack gave, in the order that it gave them. The bytes last until the next call.
  ByteView unpack(const Json& parcel);
  /// Opens the sockets once enough bytes have come, or are about to.
  void expect(size_t bytes);

 private:
  Browser& browser_;
  Tab& tab_;
  Realm realm_;
  std::string script_;
  bool mayOpenSocket_;
  uint64_t carried_ = 0;
  Bytes unpacked_;
  std::vector<std::unique_ptr<ByteSocket>> sockets_;
};

}  // namespace framescope::browser
