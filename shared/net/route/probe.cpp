#include "shared/net/route/probe.hpp"

#include "shared/net/secure/crypto.hpp"

#include <sodium.h>

#include <algorithm>

namespace skerry::net {
namespace {

constexpr std::size_t probe_kind_at = 2;
constexpr std::size_t probe_id_at = 3;
constexpr std::size_t probe_counter_at = probe_id_at + sizeof(ProbeKey::Id);
constexpr std::size_t probe_cookie_at = probe_counter_at + sizeof(Probe::counter);
constexpr std::size_t probe_tag_at = probe_cookie_at + sizeof(Probe::cookie);

using ProbeTag = std::array<std::uint8_t, 16>;
constexpr std::size_t probe_size = probe_tag_at + sizeof(ProbeTag);

ProbeTag keyed_hash(const Key& key, ByteView bytes) {
    ProbeTag hash{};
    crypto_generichash(hash.data(), hash.size(), bytes.data(), bytes.size(), key.data(), key.size());
    return hash;
}

template <typename Number>
void append_number(Bytes& bytes, Number number) {
    for (std::size_t i = 0; i < sizeof(number); ++i) {
        bytes.push_back(static_cast<std::uint8_t>(number >> (8 * i)));
    }
}

template <typename Number>
Number number_at(ByteView bytes, std::size_t at) {
    Number number = 0;
    for (std::size_t i = 0; i < sizeof(number); ++i) {
        number |= Number{bytes[at + i]} << (8 * i);
    }
    return number;
}

} // namespace

std::optional<Probe> Probe::unverified(ByteView datagram) {
    if (!ProbeKey::id_in(datagram)) {
        return std::nullopt;
    }
    const auto stated = static_cast<Kind>(datagram[probe_kind_at]);
    if (stated < Kind::test || stated > Kind::echo_selected) {
        return std::nullopt;
    }
    return Probe{stated, number_at<std::uint32_t>(datagram, probe_counter_at),
                 number_at<std::uint64_t>(datagram, probe_cookie_at)};
}

ProbeKey::ProbeKey(const SessionKeys& keys) : key_(keys.probes) {
    start_sodium();
    constexpr std::string_view label = "skerry probe";
    Bytes input(label.begin(), label.end());
    std::ranges::copy(keys.to_client, std::back_inserter(input));
    std::copy_n(keyed_hash(keys.to_server, input).begin(), id_.size(), id_.begin());
}

std::optional<ProbeKey::Id> ProbeKey::id_in(ByteView datagram) {
    if (datagram.size() != probe_size || datagram[0] != probe_marker || datagram[1] != probe_version) {
        return std::nullopt;
    }
    Id id{};
    std::ranges::copy(datagram.subspan(probe_id_at, id.size()), id.begin());
    return id;
}

Bytes ProbeKey::encode(const Probe& probe) const {
    Bytes datagram{probe_marker, probe_version, static_cast<std::uint8_t>(probe.kind)};
    datagram.reserve(probe_size);
    std::ranges::copy(id_, std::back_inserter(datagram));
    append_number(datagram, probe.counter);
    append_number(datagram, probe.cookie);
    std::ranges::copy(keyed_hash(key_, datagram), std::back_inserter(datagram));
    return datagram;
}

std::optional<Probe> ProbeKey::decode(ByteView datagram) const {
    if (id_in(datagram) != id_ || crypto_verify_16(keyed_hash(key_, datagram.first(probe_tag_at)).data(),
                                                   &datagram[probe_tag_at]) != 0) {
        return std::nullopt;
    }
    return Probe::unverified(datagram);
}

std::optional<ProbeResponder::Answer> ProbeResponder::answer(ByteView datagram, const Route& from,
                                                             const Route& current, Time now) {
    const std::optional<Probe> probe = key_.decode(datagram);
    if (!probe || probe->is_echo() || !window_.is_fresh(probe->counter)) {
        return std::nullopt;
    }
    window_.mark(probe->counter);
    const std::uint64_t cookie = cookies_.cookie_for(from, now);
    // Without the cookie, a player could forge a source address and turn the game's traffic on a stranger.
    const bool proven = from == current || probe->cookie == cookie ||
                        probe->cookie == cookies_.cookie_for(from, now - RouteCookies::period);
    // A selection that was overtaken on a slow route must not undo a later one.
    const bool selects = proven && probe->kind == Probe::Kind::select && probe->counter >= newest_selection_;
    if (selects) {
        newest_selection_ = probe->counter;
    }
    const Probe::Kind kind = selects || from == current ? Probe::Kind::echo_selected : Probe::Kind::echo;
    return Answer{key_.encode({kind, probe->counter, cookie}), selects && from != current};
}

} // namespace skerry::net
