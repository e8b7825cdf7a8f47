#include "browser/courier.hpp"

#include "base/json.hpp"

namespace framescope::browser {

Courier::Courier(const Browser& browser, Tab& tab, Realm realm, std::string script)
    : tab_(tab), realm_(std::move(realm)), script_(std::move(script)), mayOpenSocket_(!browser.connected()) {}

std::string Courier::pack(Bytes bytes) {
  expect(bytes.size());
  if (!socket_ || bytes.empty()) return "'" + toBase64(bytes) + "'";
  socket_->send(std::move(bytes));
  return "null";
}

ByteView Courier::unpack(const Json& parcel) {
  if (parcel.is_string() || !socket_) {
    decoded_ = fromBase64(parcel.get_ref<const std::string&>());
    expect(decoded_.size());
    return decoded_;
  }
  while (true) {
    if (const auto bytes = socket_->receive(std::chrono::milliseconds(100))) return *bytes;
    // Notices Ctrl-C and a dead browser.
    tab_.pumpUntil([] { return false; }, {});
  }
}

void Courier::expect(size_t bytes) {
  constexpr uint64_t kWorthASocket = 2 << 20;
  carried_ += bytes;
  if (carried_ < kWorthASocket || !std::exchange(mayOpenSocket_, false)) return;
  // Or the browser would report every message to us again, through the protocol.
  for (const std::string& session : {tab_.sessionId(), realm_.sessionId}) {
    if (!session.empty()) tab_.connection().post("Network.disable", {}, session);
  }
  socket_ = std::make_unique<ByteSocket>(tab_.evaluate("origin", realm_));
  if (tab_.evaluate(fmt::format("{}.connect('{}')", script_, socket_->url()), realm_) != true) socket_.reset();
}

}  // namespace framescope::browser
