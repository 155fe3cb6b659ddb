#include "server/host/admissions.hpp"

#include <algorithm>
#include <utility>

namespace skerry::host {
namespace {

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

Admissions::Admissions(Access stored, HasSeat has_seat)
    : access_(std::move(stored)), has_seat_(std::move(has_seat)), server_identity_(access_.server_key) {
    honour(access_.secret);
}

std::optional<net::Ending> Admissions::refusal_of(const Admission& newcomer) const {
    const auto known = std::ranges::find(entries(), newcomer.identity, &Admission::identity);
    if (known != entries().end()) {
        return known->banned ? std::optional(net::Ending{net::EndReason::banned}) : std::nullopt;
    }
    return newcomer.secret == access_.secret ? std::nullopt
                                             : std::optional(net::Ending{net::EndReason::wrong_invite});
}

bool Admissions::is_banned(const net::PublicKey& identity) const {
    const auto known = std::ranges::find(entries(), identity, &Admission::identity);
    return known != entries().end() && known->banned;
}

void Admissions::admit(const Admission& newcomer) {
    std::vector<Admission>& all = access_.book.entries;
    has_newcomers_ = has_newcomers_ || std::ranges::count(all, newcomer) == 0;
    std::erase_if(all, [&](const Admission& entry) { return entry.identity == newcomer.identity; });
    if (std::cmp_greater_equal(std::ranges::count_if(all, is_in_good_standing), max_admitted)) {
        make_room();
    }
    all.push_back(newcomer);
}

/// Those who came with the current invite go first, since it still lets them in. So a crowd of newcomers
/// pushes out its own members, and no friend who needs to be remembered.
void Admissions::make_room() {
    std::vector<Admission>& all = access_.book.entries;
    const auto may_go = [&](const Admission& entry) { return !entry.banned && !has_seat_(entry.identity); };
    auto leaver = std::ranges::find_if(
        all, [&](const Admission& entry) { return entry.secret == access_.secret && may_go(entry); });
    if (leaver == all.end()) {
        leaver = std::ranges::find_if(all, may_go);
    }
    if (leaver != all.end()) {
        all.erase(leaver);
    }
}

void Admissions::keep_up(net::Time now) {
    if (has_newcomers_ && write_limit_.allows(now)) {
        settle();
    }
}

void Admissions::settle() {
    due_ = std::exchange(has_newcomers_, false) || due_;
}

void Admissions::rotate() {
    // A secret that is still on its way to the disk has been shown to nobody, and so will do.
    if (!is_rotating()) {
        retire(secret(), access_.book);
        access_.secret = net::Secret::random();
        due_ = true;
    }
}

std::vector<Admission> Admissions::forget_absent() {
    std::vector<Admission>& all = access_.book.entries;
    const auto is_absent = [&](const Admission& entry) {
        return !entry.banned && !has_seat_(entry.identity);
    };
    std::vector<Admission> forgotten;
    std::ranges::copy_if(all, std::back_inserter(forgotten), is_absent);
    std::ranges::reverse(forgotten);
    std::erase_if(all, is_absent);
    rotate();
    due_ = true;
    return forgotten;
}

void Admissions::ban(const net::PublicKey& identity, const std::string& name) {
    std::vector<Admission>& all = access_.book.entries;
    if (std::ranges::count(all, identity, &Admission::identity) == 0) {
        all.push_back({identity, secret(), name});
    }
    std::ranges::find(all, identity, &Admission::identity)->banned = true;
    due_ = true;
}

void Admissions::unban(const net::PublicKey& identity) {
    for (Admission& entry : access_.book.entries) {
        entry.banned = entry.banned && entry.identity != identity;
    }
    due_ = true;
}

std::optional<Access> Admissions::take_due() {
    return std::exchange(due_, false) ? std::optional(access_) : std::nullopt;
}

void Admissions::note_stored(const net::Secret& stored) {
    if (is_rotating() && stored == access_.secret) {
        honour(stored);
    }
}

void Admissions::take_over(Access found, bool keep_bans) {
    const Access before = std::exchange(access_, std::move(found));
    AdmissionBook& book = access_.book;
    const auto still_honour = [&](const net::Secret& older) {
        if (older != access_.secret && std::ranges::count(book.retired, older) == 0) {
            book.retired.insert(book.retired.begin(), older);
        }
    };
    for (const Admission& entry : before.book.entries) {
        if (entry.banned && keep_bans) {
            ban(entry.identity, entry.name);
        } else if (has_seat_(entry.identity) && !is_banned(entry.identity)) {
            admit(entry);
            still_honour(entry.secret);
            still_honour(secret());
        }
    }
    server_identity_ = net::Identity(access_.server_key);
    // A rotation that was on its way to the disk is still on its way.
    const bool still_rotating = before.secret != secret() && before.secret == access_.secret;
    honour(still_rotating ? secret() : access_.secret);
    due_ = true;
}

void Admissions::honour(const net::Secret& current) {
    std::vector<net::Secret> honoured{current};
    honoured.insert(honoured.end(), access_.book.retired.begin(), access_.book.retired.end());
    secrets_ = std::move(honoured);
}

} // namespace skerry::host
