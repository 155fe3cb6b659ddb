#include "server/host/admissions.hpp"

#include "server/host/log.hpp"
#include "server/host/small_file.hpp"
#include "shared/net/crypto.hpp"
#include "shared/net/private_file.hpp"

#include <algorithm>
#include <utility>

namespace skerry::host {
namespace {

constexpr std::string_view secret_label = "skerry-secret-1";

bool is_missing(const std::filesystem::path& file) {
    std::error_code error;
    return !std::filesystem::exists(file, error) && !error;
}

Result<AdmissionBook> read_book(const std::filesystem::path& file) {
    if (is_missing(file)) {
        return AdmissionBook{};
    }
    const std::optional<std::string> text = read_small_file(file);
    auto book = text ? AdmissionBook::parse(*text) : Error{"cannot be read"};
    if (!book) {
        return Error{fmt::format("{} {}. Restore it, or remove it to forget who was admitted and banned",
                                 file.string(), book.error().message)};
    }
    return book;
}

Result<net::Secret> read_or_make_secret(const std::filesystem::path& file) {
    const auto key = net::read_or_make_key_file(file, secret_label, net::Secret::random().text());
    if (!key) {
        return key.error();
    }
    const std::optional<net::Secret> secret = net::Secret::parse(*key);
    if (!secret) {
        return Error{file.string() + " is damaged. Restore it, or remove it to get a new invite"};
    }
    return *secret;
}

Result<net::Identity> read_or_make_server_key(const std::filesystem::path& file) {
    net::Identity::Seed seed;
    net::fill_randomly(seed);
    const auto key = net::read_or_make_key_file(file, "skerry-server-key-1", net::to_hex(seed));
    if (!key) {
        return key.error();
    }
    if (!net::from_hex(*key, seed)) {
        return Error{file.string() + " is damaged. Restore it, or remove it and send everyone a new invite"};
    }
    return net::Identity(seed);
}

bool is_in_good_standing(const Admission& entry) {
    return !entry.banned;
}

void retire(const net::Secret& secret, AdmissionBook& book) {
    std::vector<net::Secret> kept{secret};
    for (const net::Secret& older : book.retired) {
        const bool in_use = std::ranges::count(book.entries, older, &Admission::secret) > 0;
        if (older != secret && (in_use || kept.size() < Admissions::recent_secrets)) {
            kept.push_back(older);
        }
    }
    book.retired = std::move(kept);
}

} // namespace

Result<Admissions> Admissions::open(const std::filesystem::path& state_dir) {
    auto book = read_book(state_dir / "admissions");
    if (!book) {
        return book.error();
    }
    Admissions admissions(state_dir);
    admissions.book_ = std::move(*book);
    // Whoever removes the secret means to shut out every invite that there has been.
    if (is_missing(state_dir / "secret") && !is_missing(state_dir / "admissions")) {
        AdmissionBook bans{.entries = admissions.book_.entries};
        std::erase_if(bans.entries, is_in_good_standing);
        if (const auto stored = admissions.store(std::move(bans)); !stored) {
            return stored.error();
        }
    }
    const auto current = read_or_make_secret(state_dir / "secret");
    if (!current) {
        return current.error();
    }
    admissions.honour(*current);
    const auto identity = read_or_make_server_key(state_dir / "server-key");
    if (!identity) {
        return identity.error();
    }
    admissions.server_identity_ = *identity;
    return admissions;
}

std::optional<net::Ending> Admissions::refusal_of(const Admission& newcomer) const {
    const auto known = std::ranges::find(book_.entries, newcomer.identity, &Admission::identity);
    if (known != book_.entries.end()) {
        return known->banned ? std::optional(net::Ending{net::EndReason::banned}) : std::nullopt;
    }
    return newcomer.secret == secret() ? std::nullopt
                                       : std::optional(net::Ending{net::EndReason::wrong_invite});
}

void Admissions::admit(const Admission& newcomer) {
    std::vector<Admission>& all = book_.entries;
    stored_ = stored_ && std::ranges::count(all, newcomer) > 0;
    std::erase_if(all, [&](const Admission& entry) { return entry.identity == newcomer.identity; });
    all.push_back(newcomer);
    if (std::cmp_greater(std::ranges::count_if(all, is_in_good_standing), max_admitted)) {
        all.erase(std::ranges::find_if(all, is_in_good_standing));
    }
}

void Admissions::keep_up(net::Time now) {
    if (!stored_ && write_limit_.allows(now)) {
        settle();
    }
}

bool Admissions::settle() {
    if (stored_) {
        return true;
    }
    const Result<Done> outcome = store(book_);
    if (!outcome && !failing_) {
        log::warning("{}; trying again each second", outcome.error().message);
    }
    failing_ = !outcome;
    return stored_;
}

Result<Done> Admissions::ban(const net::PublicKey& identity, const std::string& name) {
    AdmissionBook book = book_;
    if (std::ranges::count(book.entries, identity, &Admission::identity) == 0) {
        book.entries.push_back({identity, secret(), name});
    }
    std::ranges::find(book.entries, identity, &Admission::identity)->banned = true;
    return rotate_to(std::move(book));
}

Result<Done> Admissions::unban(const net::PublicKey& identity) {
    AdmissionBook book = book_;
    for (Admission& entry : book.entries) {
        entry.banned = entry.banned && entry.identity != identity;
    }
    return store(std::move(book));
}

Result<Done> Admissions::forget_all_but(const std::function<bool(const net::PublicKey&)>& keep) {
    AdmissionBook book = book_;
    std::erase_if(book.entries,
                  [&](const Admission& entry) { return !entry.banned && !keep(entry.identity); });
    return rotate_to(std::move(book));
}

Result<Done> Admissions::store(AdmissionBook book) {
    Result<Done> written = net::replace_privately(state_dir_ / "admissions", book.text());
    if (written) {
        book_ = std::move(book);
        stored_ = true;
    }
    return written;
}

/// The book goes first, so that a crash between the two writes shuts no friend out.
Result<Done> Admissions::rotate_to(AdmissionBook book) {
    retire(secret(), book);
    if (Result<Done> written = store(std::move(book)); !written) {
        return written;
    }
    const net::Secret fresh = net::Secret::random();
    Result<Done> written =
        net::replace_privately(state_dir_ / "secret", fmt::format("{} {}\n", secret_label, fresh.text()));
    if (written) {
        honour(fresh);
    }
    return written;
}

void Admissions::honour(const net::Secret& current) {
    secrets_ = book_.retired;
    secrets_.insert(secrets_.begin(), current);
}

} // namespace skerry::host
