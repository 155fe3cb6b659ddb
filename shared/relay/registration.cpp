#include "shared/relay/registration.hpp"

#include "shared/relay/proofs.hpp"

namespace skerry::relay {
namespace {

/// This is well within the 30 s for which a router commonly keeps a way back in.
constexpr Milliseconds renewal_interval{5000};
/// The host turns to a less preferred address of the relay only after this much silence.
constexpr Milliseconds fallback_delay{750};

Verdict verdict_on(const Knock& knock, std::span<const net::Secret> secrets) {
    const auto proved = std::ranges::find_if(secrets, [&](const net::Secret& secret) {
        const Tag expected = proof_of(secret, knock.session, knock.caller);
        return same_tag(knock.proofs[0], expected) || same_tag(knock.proofs[1], expected);
    });
    if (proved == secrets.end()) {
        return Verdict::wrong;
    }
    return proved == secrets.begin() ? Verdict::current : Verdict::retired;
}

} // namespace

Registration::Registration(std::vector<Address> addresses, const net::Identity& server, Send send)
    : addresses_(std::move(addresses)), server_(server), room_(net::Fingerprint::of(server.public_key())),
      send_(std::move(send)), token_(random_token()) {
    SKERRY_ASSERT(!addresses_.empty());
}

void Registration::set_secrets(std::span<const net::Secret> secrets) {
    secrets_.assign(secrets.begin(), secrets.end());
}

void Registration::update(Time now) {
    if (attempts_.silence(now) >= patience) {
        status_ = Status::no_answer;
    }
    if (attempts_.take_due(now)) {
        for (const Address& address : addresses_) {
            send_(address, Encoded({token_, Hello{}}).bytes());
        }
    }
}

Registration::Event Registration::receive(const Address& from, ByteView datagram, Time now) {
    const auto sender = std::ranges::find(addresses_, from);
    const std::optional<Message> message = sender == addresses_.end() ? std::nullopt : decode(datagram);
    if (!message) {
        return {};
    }
    if (const auto* const data = message->as<Data>()) {
        return Forwarded{message->token, data->payload};
    }
    // The relay may have restarted, or this host's address may have changed. But a friend who has simply left
    // causes the same answer, and anyone could forge it, hence the limit.
    if (message->as<NoSession>() != nullptr && early_renewals_.allows(now)) {
        attempts_.start(now);
    }
    if (message->token != token_) {
        return {};
    }
    if (const auto* const knock = message->as<Knock>()) {
        return answer(*knock, from, now);
    }
    if (const auto* const challenge = message->as<Challenge>()) {
        take_challenge(*challenge, static_cast<std::size_t>(sender - addresses_.begin()), now);
    } else if (attempts_.is_under_way()) {
        take_outcome(*message, now);
    }
    return {};
}

void Registration::take_challenge(const Challenge& challenge, std::size_t sender, Time now) {
    const bool is_preferred = sender < current_;
    const bool is_usable = sender == current_ || attempts_.silence(now) >= fallback_delay;
    if (is_preferred || (is_usable && attempts_.take_cookie())) {
        current_ = sender;
        seen_ = challenge.seen;
        send_(relay_address(),
              Encoded({token_, signed_registration(server_, token_, challenge.cookie)}).bytes());
    }
}

void Registration::take_outcome(const Message& message, Time now) {
    if (message.as<Registered>() != nullptr) {
        status_ = Status::ready;
        attempts_.stop();
        attempts_.start(now + renewal_interval);
    } else if (const auto* const refused = message.as<Refused>()) {
        status_ = status_for(refused->reason);
        attempts_.note_answer();
    } else if (message.as<WrongVersion>() != nullptr) {
        status_ = Status::wrong_version;
        attempts_.note_answer();
    }
}

Registration::Event Registration::answer(const Knock& knock, const Address& from, Time now) {
    if (!knocks_.allows(now)) {
        return {};
    }
    const Verdict verdict = verdict_on(knock, secrets_);
    send_(from, Encoded({token_, Answer{room_, knock.session, knock.caller, verdict}}).bytes());
    return verdict == Verdict::wrong ? Event{} : Introduction{knock.session, knock.caller};
}

void Registration::forward(Token session, ByteView payload) const {
    send_(relay_address(), Encoded({session, Data{payload}}).bytes());
}

void Registration::leave() {
    send_(relay_address(), Encoded({token_, Unregister{room_}}).bytes());
    attempts_ = {};
    status_ = Status::trying;
}

} // namespace skerry::relay
