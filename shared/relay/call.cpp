#include "shared/relay/call.hpp"

#include "shared/relay/proofs.hpp"

namespace skerry::relay {

Call::Call(const Address& relay, const net::Fingerprint& server, std::vector<net::Secret> secrets, Send send)
    : relay_(relay), room_(server), send_(std::move(send)), session_(random_token()) {
    set_secrets(std::move(secrets));
}

void Call::set_secrets(std::vector<net::Secret> secrets) {
    SKERRY_ASSERT(secrets.size() == 1 || secrets.size() == 2);
    secrets_ = std::move(secrets);
    // The two proofs always differ, so that the relay cannot tell who has seen a rotation.
    if (secrets_.front() == secrets_.back()) {
        secrets_ = {secrets_.front(), net::Secret::random()};
    }
}

void Call::update(Time now) {
    if (const Clock::duration silence = attempts_.silence(now); silence >= patience) {
        const bool relay_answers =
            last_cookie_ && now - *last_cookie_ <= std::min<Clock::duration>(silence, 2 * patience);
        status_ = relay_answers ? Status::host_silent : Status::no_answer;
    }
    if (attempts_.take_due(now)) {
        send_(relay_, Encoded({session_, Hello{}}).bytes());
    }
}

Call::Event Call::receive(const Address& from, ByteView datagram, Time now) {
    const std::optional<Message> message = from == relay_ ? decode(datagram) : std::nullopt;
    if (!message || message->token != session_) {
        return {};
    }
    if (const auto* const data = message->as<Data>()) {
        return Forwarded{session_, data->payload};
    }
    if (!attempts_.is_under_way()) {
        if (message->as<NoSession>() != nullptr) {
            status_ = Status::trying;
            refresh(now);
        }
    } else if (const auto* const connected = message->as<Connected>()) {
        status_ = Status::ready;
        attempts_.stop();
        return Introduction{session_, connected->host};
    } else if (const auto* const refused = message->as<Refused>()) {
        status_ = status_for(refused->reason);
        attempts_.note_answer();
    } else if (message->as<WrongVersion>() != nullptr) {
        status_ = Status::wrong_version;
        attempts_.note_answer();
    } else if (const auto* const challenge = message->as<Challenge>()) {
        dial(*challenge, now);
    }
    return {};
}

void Call::dial(const Challenge& challenge, Time now) {
    if (attempts_.take_cookie()) {
        last_cookie_ = now;
        const std::array proofs{proof_of(secrets_[0], session_, challenge.seen),
                                proof_of(secrets_[1], session_, challenge.seen)};
        send_(relay_, Encoded({session_, Dial{challenge.cookie, room_, proofs}}).bytes());
    }
}

void Call::forward(ByteView payload) const {
    send_(relay_, Encoded({session_, Data{payload}}).bytes());
}

void Call::refresh(Time now) {
    attempts_.start(now);
}

void Call::leave() {
    send_(relay_, Encoded({session_, HangUp{}}).bytes());
    attempts_.stop();
    status_ = Status::trying;
}

} // namespace skerry::relay
