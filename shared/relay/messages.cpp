#include "shared/relay/messages.hpp"

#include "shared/core/fields.hpp"

#include <algorithm>

namespace skerry::relay {
namespace {

SKERRY_FIELDS(Hello, padding)
SKERRY_FIELDS(Challenge, cookie, seen)
SKERRY_FIELDS(Register, cookie, server, signature)
SKERRY_FIELDS(Unregister, room)
SKERRY_FIELDS(Dial, cookie, room, proofs)
SKERRY_FIELDS(Knock, session, caller, proofs)
SKERRY_FIELDS(Answer, room, session, caller, verdict)
SKERRY_FIELDS(Connected, host)
SKERRY_FIELDS(Refused, reason)
SKERRY_FIELDS(Data, payload)

class FieldWriter {
public:
    explicit FieldWriter(std::span<std::uint8_t> room) : rest_(room) {}

    std::size_t left() const { return rest_.size(); }

    void put(ByteView bytes) {
        SKERRY_ASSERT(bytes.size() <= rest_.size());
        std::ranges::copy(bytes, rest_.begin());
        rest_ = rest_.subspan(bytes.size());
    }
    void put(Token token) { put_number(static_cast<std::uint64_t>(token), sizeof token); }
    void put(Reason reason) { put_number(static_cast<std::uint8_t>(reason), 1); }
    void put(Verdict verdict) { put_number(static_cast<std::uint8_t>(verdict), 1); }
    void put(const net::Fingerprint& room) { put(room.bytes); }
    void put(const std::array<Tag, 2>& tags) {
        put(tags[0]);
        put(tags[1]);
    }
    void put(const Address& address) {
        put(address.ip.bytes());
        put_number(address.port, sizeof address.port);
    }

    void put_number(std::uint64_t number, std::size_t size) {
        for (std::size_t place = 0; place < size; ++place) {
            put(std::array{static_cast<std::uint8_t>(number >> (8 * place))});
        }
    }

private:
    std::span<std::uint8_t> rest_;
};

/// After a field that is missing or out of range, the reader is no longer `good` and gives only zeros.
class FieldReader {
public:
    explicit FieldReader(ByteView bytes) : rest_(bytes) {}

    bool good() const { return good_; }

    template <typename Field>
    Field take() {
        Field field{};
        get(field);
        return field;
    }

private:
    template <std::size_t Size>
    void get(std::array<std::uint8_t, Size>& bytes) {
        good_ = good_ && rest_.size() >= Size;
        if (good_) {
            std::ranges::copy(rest_.first(Size), bytes.begin());
            rest_ = rest_.subspan(Size);
        }
    }
    void get(ByteView& payload) {
        payload = std::exchange(rest_, {});
        good_ = good_ && !payload.empty();
    }
    void get(std::uint8_t& byte) { byte = static_cast<std::uint8_t>(number<1>()); }
    void get(Token& token) { token = Token{number<sizeof(Token)>()}; }
    void get(Reason& reason) { reason = enumerator(Reason::wrong_invite); }
    void get(Verdict& verdict) { verdict = enumerator(Verdict::retired); }
    void get(net::Fingerprint& room) { get(room.bytes); }
    void get(std::array<Tag, 2>& tags) {
        get(tags[0]);
        get(tags[1]);
    }
    void get(Address& address) {
        address.ip = platform::Ip(take<platform::Ip::V6>());
        address.port = static_cast<std::uint16_t>(number<2>());
    }

    template <std::size_t Size>
    std::uint64_t number() {
        std::uint64_t sum = 0;
        for (std::size_t place = 0; const std::uint64_t byte : take<std::array<std::uint8_t, Size>>()) {
            sum |= byte << (8 * place++);
        }
        return sum;
    }

    template <typename Enum>
    Enum enumerator(Enum last) {
        const Enum value{take<std::uint8_t>()};
        good_ = good_ && value <= last;
        return value;
    }

    ByteView rest_;
    bool good_ = true;
};

template <typename Kind>
Body read_kind([[maybe_unused]] FieldReader& reader) {
    if constexpr (std::is_empty_v<Kind>) {
        return Kind{};
    } else {
        // The items of a braced list are evaluated in order.
        return with_fields(Kind{}, [&](const auto&... fields) {
            return Kind{reader.take<std::remove_cvref_t<decltype(fields)>>()...};
        });
    }
}

template <typename... Kinds>
constexpr auto readers_of(std::type_identity<std::variant<Kinds...>> /*body*/) {
    return std::array{&read_kind<Kinds>...};
}

} // namespace

std::optional<Message> decode(ByteView datagram) {
    static constexpr auto readers = readers_of(std::type_identity<Body>{});
    if (!is_relay_datagram(datagram) || datagram.size() < header_size || datagram.size() > max_datagram) {
        return std::nullopt;
    }
    FieldReader reader(datagram.subspan(1));
    const auto version = reader.take<std::uint8_t>();
    const auto kind = reader.take<std::uint8_t>();
    const auto token = reader.take<Token>();
    if (kind >= readers.size()) {
        return std::nullopt;
    }
    const Message message{token, readers[kind](reader), version};
    const bool understood = version == protocol_version
                                ? reader.good()
                                : message.as<Hello>() != nullptr || message.as<WrongVersion>() != nullptr;
    return understood ? std::optional(message) : std::nullopt;
}

Encoded::Encoded(const Message& message) {
    FieldWriter writer(bytes_);
    writer.put(std::array{marker, message.version, static_cast<std::uint8_t>(message.body.index())});
    writer.put(message.token);
    std::visit(
        [&]<typename Kind>([[maybe_unused]] const Kind& body) {
            if constexpr (!std::is_empty_v<Kind>) {
                with_fields(body, [&](const auto&... fields) { (writer.put(fields), ...); });
            }
        },
        message.body);
    size_ = bytes_.size() - writer.left();
}

Status status_for(Reason reason) {
    switch (reason) {
    case Reason::full: return Status::full;
    case Reason::not_allowed: return Status::not_allowed;
    case Reason::not_registered: return Status::not_registered;
    case Reason::wrong_invite: return Status::invite_refused;
    }
    return Status::full;
}

} // namespace skerry::relay
