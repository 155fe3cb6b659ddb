#include "shared/net/invite.hpp"

#include "shared/net/crypto.hpp"

#include <algorithm>
#include <cctype>

namespace skerry::net {
namespace {

constexpr std::string_view scheme = "skerry://";
constexpr std::string_view alternate_key = "alt=";
constexpr std::string_view fingerprint_key = "key=";
constexpr std::size_t checked_digits = 33;

/// Odd weights catch any one wrong digit, and unequal ones most swaps of neighbours.
char check_digit(ByteView bytes) {
    unsigned sum = 0;
    for (const unsigned byte : bytes) {
        sum += 3 * (byte >> 4U) + (byte & 15U);
    }
    return std::string_view("0123456789abcdef")[sum % 16];
}

template <typename Value>
std::optional<Value> parse_checked(std::string_view text) {
    Value value;
    if (text.empty() || !from_hex(text.substr(0, text.size() - 1), value.bytes) ||
        text.back() != check_digit(value.bytes)) {
        return std::nullopt;
    }
    return value;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    return lower;
}

/// Takes the text before the first separator off the front, and the separator with it.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view front = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), front.size() + 1));
    return front;
}

/// As far as the link goes, less the punctuation of a sentence around it.
std::string_view link_at_start_of(std::string_view text) {
    text = text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_~:/?&=%+[]"));
    return text.substr(0, text.find_last_not_of(".?]") + 1);
}

Error damaged(const std::string& why) {
    return {"the invite is damaged: " + why + ". Ask for it again, and copy the whole line"};
}

/// `link` is what follows the scheme.
Result<Invite> parse_link(std::string_view link) {
    const auto endpoint = parse_endpoint(take_until(link, '/'), default_port);
    if (!endpoint) {
        return damaged(without_invites(endpoint.error().message));
    }
    std::string_view path = take_until(link, '?');
    const auto secret = Secret::parse(take_until(path, '/'));
    if (!secret) {
        return damaged("its secret is cut off or mistyped");
    }
    Invite invite{{*endpoint}, *secret};
    while (!link.empty()) {
        const std::string_view pair = take_until(link, '&');
        if (pair.starts_with(fingerprint_key)) {
            invite.server = Fingerprint::parse(pair.substr(fingerprint_key.size(), checked_digits));
            if (!invite.server) {
                return damaged("its key is cut off or mistyped");
            }
        }
        if (!pair.starts_with(alternate_key) || invite.endpoints.size() == max_invite_endpoints) {
            continue;
        }
        // An alternate that cannot be read may be of a kind that a later release knows.
        if (const auto alternate = parse_endpoint(pair.substr(alternate_key.size()), endpoint->port)) {
            invite.endpoints.push_back(*alternate);
        }
    }
    return invite;
}

} // namespace

Secret Secret::random() {
    Secret secret;
    fill_randomly(secret.bytes);
    return secret;
}

std::optional<Secret> Secret::parse(std::string_view text) {
    return parse_checked<Secret>(text);
}

std::string Secret::text() const {
    return to_hex(bytes) + check_digit(bytes);
}

Fingerprint Fingerprint::of(const PublicKey& server) {
    return {short_hash(server)};
}

std::optional<Fingerprint> Fingerprint::parse(std::string_view text) {
    return parse_checked<Fingerprint>(text);
}

std::string Fingerprint::text() const {
    return to_hex(bytes) + check_digit(bytes);
}

std::string Invite::text() const {
    SKERRY_ASSERT(!endpoints.empty());
    std::string text = std::string(scheme) + endpoints.front().text() + "/" + secret.text();
    // The key goes first, so that a shell that cuts the line at an ampersand leaves it on.
    if (server) {
        text += "?" + std::string(fingerprint_key) + server->text();
    }
    for (std::size_t i = 1; i < endpoints.size(); ++i) {
        text += (i == 1 && !server ? "?" : "&") + std::string(alternate_key) + endpoints[i].text();
    }
    return text;
}

Result<Invite> parse_invite(std::string_view pasted) {
    std::string text = lower_case(pasted);
    const std::size_t start = text.find(scheme);
    if (start == std::string::npos) {
        return Error{"that is not an invite: one looks like skerry://HOST:PORT/SECRET"};
    }
    text.erase(0, start + scheme.size());
    Result<Invite> invite = parse_link(link_at_start_of(text));
    // A terminal or a mail program may have wrapped it.
    std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });
    Result<Invite> unwrapped = parse_link(link_at_start_of(text));
    // A break just after the secret leaves what looks like a whole invite, but for its key.
    const bool lost_its_key = invite && !invite->server && unwrapped && unwrapped->server;
    return invite && !lost_its_key ? invite : unwrapped;
}

std::string without_invites(std::string_view text) {
    std::string hidden(text);
    const std::string lower = lower_case(text);
    for (std::size_t at = lower.find(scheme); at != std::string::npos; at = lower.find(scheme, at)) {
        for (at += scheme.size(); at < lower.size() && static_cast<unsigned char>(lower[at]) > ' '; ++at) {
            hidden[at] = '*';
        }
    }
    std::size_t digits = 0;
    for (std::size_t at = 0; at < lower.size(); ++at) {
        digits = std::isxdigit(static_cast<unsigned char>(lower[at])) != 0 ? digits + 1 : 0;
        if (constexpr std::size_t secret_digits = 2 * sizeof(Secret::bytes); digits >= secret_digits) {
            hidden.replace(at + 1 - secret_digits, secret_digits, secret_digits, '*');
        }
    }
    return hidden;
}

} // namespace skerry::net
