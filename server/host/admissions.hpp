#pragma once

#include "server/host/admission_book.hpp"
#include "server/host/rate_limit.hpp"
#include "shared/net/ending.hpp"

#include <filesystem>
#include <functional>
#include <span>

namespace skerry::host {

/// Who may come in: anyone with the current invite, and whoever has been admitted before with a retired one,
/// unless they are banned. It keeps `secret` and `admissions` in the state directory.
class Admissions {
public:
    /// Past this many the least recently seen is forgotten, and needs the current invite. Bans do not count.
    static constexpr std::size_t max_admitted = 1024;
    /// A handshake tries every secret, so older ones are kept only while an identity still uses them.
    static constexpr std::size_t recent_secrets = 32;

    /// Makes the secret if there is none. A damaged file is left untouched.
    static Result<Admissions> open(const std::filesystem::path& state_dir);

    const net::Secret& secret() const { return secrets_.front(); }
    /// The key with which the server proves who it is.
    const net::Identity& server_identity() const { return server_identity_; }
    /// The current one, and then the retired.
    std::span<const net::Secret> secrets() const { return secrets_; }
    std::span<const Admission> entries() const { return book_.entries; }

    /// For one who has proved one of the secrets.
    std::optional<net::Ending> refusal_of(const Admission& newcomer) const;
    /// For one who has been given a seat. `keep_up` or `settle` stores it.
    void admit(const Admission& newcomer);
    /// Stores new admissions, at a rate that a stream of new identities cannot raise.
    void keep_up(net::Time now);
    /// Whether everything is stored.
    bool settle();

    // Each of these is on the disk when it succeeds.
    Result<Done> rotate() { return rotate_to(book_); }
    /// Rotates too, or a new identity would walk back in.
    Result<Done> ban(const net::PublicKey& identity, const std::string& name);
    Result<Done> unban(const net::PublicKey& identity);
    /// Rotates, and forgets each admitted identity but those to keep.
    Result<Done> forget_all_but(const std::function<bool(const net::PublicKey&)>& keep);

private:
    explicit Admissions(std::filesystem::path state_dir) : state_dir_(std::move(state_dir)) {}

    Result<Done> store(AdmissionBook book);
    Result<Done> rotate_to(AdmissionBook book);
    void honour(const net::Secret& current);

    std::filesystem::path state_dir_;
    net::Identity server_identity_ = net::Identity::fresh();
    AdmissionBook book_;
    std::vector<net::Secret> secrets_;
    bool stored_ = true;
    bool failing_ = false;
    RateLimit write_limit_ = per_second(1, 4);
};

} // namespace skerry::host
