#include "server/host/access/access_list.hpp"
#include "shared/net/secure/crypto.hpp"
#include "shared/text/text.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <sstream>
#include <utility>

namespace skerry::host {
namespace {

constexpr std::string_view list_label = "skerry-admissions-1";

bool read_list_line(const std::string& line, AccessList& list) {
    std::istringstream words(line);
    std::string kind;
    std::string identity;
    std::string secret_text;
    std::string name;
    words >> kind;
    if (kind != "retired") {
        words >> identity;
    }
    words >> secret_text;
    std::getline(words, name);

    const std::optional<net::Secret> secret = net::Secret::parse(secret_text);
    if (!secret) {
        return false;
    }
    if (kind == "retired") {
        list.retired.push_back(*secret);
        return true;
    }
    list.entries.push_back({.secret = *secret, .name = text::plain_name(name), .banned = kind == "banned"});
    return (kind == "admitted" || kind == "banned") && net::from_hex(identity, list.entries.back().identity);
}

bool is_not_banned(const Admission& entry) {
    return !entry.banned;
}

void retire(const net::Secret& secret, AccessList& list) {
    std::vector<net::Secret> kept{secret};
    for (const net::Secret& older : list.retired) {
        const bool in_use = std::ranges::count(list.entries, older, &Admission::secret) > 0;
        if (older != secret && (in_use || kept.size() < AccessControl::recent_secrets)) {
            kept.push_back(older);
        }
    }
    list.retired = std::move(kept);
}

} // namespace

Result<AccessList> AccessList::parse(const std::string& text) {
    std::istringstream lines(text);
    std::string line;
    // An editor may have ended the lines with carriage returns, which a name's cleaning also drops.
    if (!std::getline(lines, line) || text::plain_text(line, line.size()) != list_label) {
        return Error{
            fmt::format("is damaged or from a newer release: it does not start with \"{}\"", list_label)};
    }
    AccessList list;
    for (int number = 2; std::getline(lines, line); ++number) {
        if (!text::plain_text(line, 1).empty() && !read_list_line(line, list)) {
            return Error{fmt::format("is damaged at line {}", number)};
        }
    }
    return list;
}

std::string AccessList::text() const {
    std::string lines = fmt::format("{}\n", list_label);
    for (const net::Secret& secret : retired) {
        lines += fmt::format("retired {}\n", secret.text());
    }
    for (const Admission& entry : entries) {
        lines += fmt::format("{} {} {} {}\n", entry.banned ? "banned" : "admitted",
                             net::to_hex(entry.identity), entry.secret.text(), entry.name);
    }
    return lines;
}

AccessControl::AccessControl(Access stored, HasSeat has_seat)
    : access_(std::move(stored)), has_seat_(std::move(has_seat)), server_identity_(access_.server_key) {
    accept_secrets(access_.secret);
}

std::optional<net::ConnectionEnd> AccessControl::refusal_of(const Admission& newcomer) const {
    const auto known = std::ranges::find(entries(), newcomer.identity, &Admission::identity);
    if (known != entries().end()) {
        return known->banned ? std::optional(net::ConnectionEnd{net::EndReason::banned}) : std::nullopt;
    }
    return newcomer.secret == access_.secret
               ? std::nullopt
               : std::optional(net::ConnectionEnd{net::EndReason::wrong_invite});
}

bool AccessControl::is_banned(const net::PublicKey& identity) const {
    const auto known = std::ranges::find(entries(), identity, &Admission::identity);
    return known != entries().end() && known->banned;
}

void AccessControl::admit(const Admission& newcomer) {
    std::vector<Admission>& all = access_.list.entries;
    has_newcomers_ = has_newcomers_ || std::ranges::count(all, newcomer) == 0;
    std::erase_if(all, [&](const Admission& entry) { return entry.identity == newcomer.identity; });
    if (std::cmp_greater_equal(std::ranges::count_if(all, is_not_banned), max_admitted)) {
        make_room();
    }
    all.push_back(newcomer);
}

/// Forgets one identity. Those who came with the current invite go first, since it still lets them in. So a
/// crowd of newcomers pushes out its own members, and no friend who needs to be remembered.
void AccessControl::make_room() {
    std::vector<Admission>& all = access_.list.entries;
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

void AccessControl::update(core::Time now) {
    if (has_newcomers_ && write_limit_.allows(now)) {
        mark_for_storing();
    }
}

void AccessControl::mark_for_storing() {
    due_ = std::exchange(has_newcomers_, false) || due_;
}

void AccessControl::rotate() {
    // A secret that is still on its way to the disk has been shown to nobody, so it need not be replaced.
    if (!is_rotating()) {
        retire(secret(), access_.list);
        access_.secret = net::Secret::random();
        due_ = true;
    }
}

std::vector<Admission> AccessControl::forget_absent() {
    std::vector<Admission>& all = access_.list.entries;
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

void AccessControl::ban(const net::PublicKey& identity, const std::string& name) {
    std::vector<Admission>& all = access_.list.entries;
    if (std::ranges::count(all, identity, &Admission::identity) == 0) {
        all.push_back({identity, secret(), name});
    }
    std::ranges::find(all, identity, &Admission::identity)->banned = true;
    due_ = true;
}

void AccessControl::unban(const net::PublicKey& identity) {
    for (Admission& entry : access_.list.entries) {
        entry.banned = entry.banned && entry.identity != identity;
    }
    due_ = true;
}

std::optional<Access> AccessControl::take_due() {
    return std::exchange(due_, false) ? std::optional(access_) : std::nullopt;
}

void AccessControl::note_stored(const net::Secret& stored) {
    if (is_rotating() && stored == access_.secret) {
        accept_secrets(stored);
    }
}

void AccessControl::adopt(Access found, bool keep_bans) {
    const Access before = std::exchange(access_, std::move(found));
    AccessList& list = access_.list;
    const auto keep_accepting = [&](const net::Secret& older) {
        if (older != access_.secret && std::ranges::count(list.retired, older) == 0) {
            list.retired.insert(list.retired.begin(), older);
        }
    };
    for (const Admission& entry : before.list.entries) {
        if (entry.banned && keep_bans) {
            ban(entry.identity, entry.name);
        } else if (has_seat_(entry.identity) && !is_banned(entry.identity)) {
            admit(entry);
            keep_accepting(entry.secret);
            keep_accepting(secret());
        }
    }
    server_identity_ = net::Identity(access_.server_key);
    // A rotation that had not reached the disk stays pending.
    const bool still_rotating = before.secret != secret() && before.secret == access_.secret;
    accept_secrets(still_rotating ? secret() : access_.secret);
    due_ = true;
}

void AccessControl::accept_secrets(const net::Secret& current) {
    std::vector<net::Secret> accepted{current};
    accepted.insert(accepted.end(), access_.list.retired.begin(), access_.list.retired.end());
    secrets_ = std::move(accepted);
}

} // namespace skerry::host
