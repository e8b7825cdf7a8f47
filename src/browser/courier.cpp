#include "browser/courier.hpp"

#include "base/json.hpp"
#include "browser/url.hpp"

namespace framescope::browser {

Courier::Courier(Browser& browser, Tab& tab, Realm realm, std::string script)
    : browser_(browser),
      tab_(tab),
      realm_(std::move(realm)),
      script_(std::move(script)),
      mayOpenSocket_(browser.options().connect.empty()) {}

std::string Courier::pack(Bytes bytes) {
  expect(bytes.size());
  if (sockets_.empty() || bytes.empty()) return "'" + toBase64(bytes) + "'";
  sockets_.front()->send(std::move(bytes));
  return "null";
}

ByteView Courier::unpack(const Json& parcel) {
  if (parcel.is_string() || sockets_.empty()) {
    unpacked_ = fromBase64(parcel.get_ref<const std::string&>());
    expect(unpacked_.size());
    return unpacked_;
  }
  unpacked_.clear();
  for (const auto& socket : sockets_) {
    std::optional<ByteView> share;
    // Pumping notices Ctrl-C and a dead browser.
    const auto deadline = std::chrono::steady_clock::now() + kDefaultTimeout;
    while (!(share = socket->receive(std::chrono::milliseconds(100)))) {
      tab_.pumpUntil([] { return false; }, {});
      if (std::chrono::steady_clock::now() > deadline)
        throw browserError("the bytes that the page sent did not arrive. A proxy or firewall may hold up loopback");
    }
    unpacked_.insert(unpacked_.end(), share->begin(), share->end());
  }
  return unpacked_;
}

void Courier::expect(size_t bytes) {
  constexpr uint64_t kWorthASocket = 2 << 20;
  // On one socket, the page's process and the browser's network process take turns and wait for each other.
  constexpr size_t kSockets = 4;
  carried_ += bytes;
  if (carried_ < kWorthASocket || !std::exchange(mayOpenSocket_, false)) return;
  // Or the browser would report every message to us again, through the protocol.
  for (const std::string& session : {tab_.sessionId(), realm_.sessionId}) {
    if (!session.empty()) tab_.connection().post("Network.disable", {}, session);
  }
  const std::string origin = tab_.evaluate("origin", realm_);
  // A phone would ask its owner whether a public site may reach the local network.
  if (browser_.connected() && !loopbackPort(origin)) return;
  Json urls = Json::array();
  while (sockets_.size() < kSockets) urls.push_back(sockets_.emplace_back(std::make_unique<ByteSocket>(origin))->url());
  for (const auto& socket : sockets_) browser_.bringWithinReach(socket->url());
  if (tab_.evaluate(fmt::format("{}.connect({})", script_, toText(urls)), realm_) != true) sockets_.clear();
}

}  // namespace framescope::browser
