#include "shared/net/secure/server_pin.hpp"

#include "shared/net/secure/crypto.hpp"
#include "shared/platform/private_file.hpp"

#include <fmt/core.h>

#include <fstream>
#include <iomanip>
#include <utility>

namespace skerry::net {
namespace {

constexpr std::string_view pin_label = "skerry-pin-1";

Result<Done> store_pin(const std::filesystem::path& file, const Fingerprint& server, const Secret& secret) {
    // If the folder cannot be made, the write below reports why.
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    return platform::replace_privately(file,
                                       fmt::format("{} {} {}\n", pin_label, server.text(), secret.text()));
}

} // namespace

ServerPin::ServerPin(const Invite& invite, const std::filesystem::path& profile)
    : server_(invite.server), secret_(invite.secret) {
    if (profile.empty()) {
        return;
    }
    // The name is shorter than a secret, so that `without_invites` does not hide it in error messages.
    file_ = profile / "servers" / to_hex(short_hash(invite.secret.bytes)).substr(0, 24);
    if (std::error_code ignored; std::filesystem::exists(file_, ignored)) {
        read();
    }
}

ServerPin::~ServerPin() {
    while (storing_.valid() || !stored_) {
        if (storing_.valid()) {
            storing_.wait();
        }
        save_changes();
    }
}

void ServerPin::read() {
    std::ifstream stream(file_);
    const auto next = [&stream] {
        std::string word;
        stream >> std::setw(64) >> word;
        return word;
    };
    const bool labelled = next() == pin_label;
    const std::optional<Fingerprint> server = Fingerprint::parse(next());
    const std::optional<Secret> secret = Secret::parse(next());
    if (!labelled || !server || !secret) {
        conflict_ =
            ConnectionEnd{EndReason::bad_profile,
                          file_.string() + " cannot be read, is damaged or is from a newer release. Restore "
                                           "it, or remove it to meet this server as if for the first time"};
        return;
    }
    if (server_ && server_ != server) {
        conflict_ = key_changed();
    }
    server_ = server;
    secret_ = *secret;
    pinned_ = true;
}

std::optional<ConnectionEnd> ServerPin::conflict_with(const Fingerprint& server) const {
    if (!server_ || server_ == server) {
        return std::nullopt;
    }
    return pinned_ && !file_.empty()
               ? key_changed()
               : ConnectionEnd{EndReason::wrong_server,
                               "If the host has begun a new world or replaced the key, ask for a new invite"};
}

ConnectionEnd ServerPin::key_changed() const {
    return {EndReason::wrong_server,
            "If the host has begun a new world or replaced the key, ask for a new invite. If that is refused "
            "too, have the host run `skerry-server admin rotate-invite`, or remove " +
                file_.string()};
}

void ServerPin::confirm(const Fingerprint& server) {
    if (!std::exchange(pinned_, true)) {
        server_ = server;
        stored_ = file_.empty();
    }
}

void ServerPin::rotate(const Secret& secret) {
    SKERRY_ASSERT(pinned_);
    secret_ = secret;
    stored_ = file_.empty();
}

std::optional<Error> ServerPin::save_changes() {
    if (storing_.valid() && storing_.wait_for(Milliseconds{}) == std::future_status::ready) {
        if (const Result<Done> outcome = storing_.get(); !outcome) {
            return outcome.error();
        }
    }
    if (!storing_.valid() && !std::exchange(stored_, true)) {
        storing_ = std::async(std::launch::async, store_pin, file_, *server_, secret_);
    }
    return std::nullopt;
}

} // namespace skerry::net
