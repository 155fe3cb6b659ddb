#include "shared/net/invite.hpp"

#include "shared/net/secure/crypto.hpp"
#include "shared/relay/protocol.hpp"
#include "shared/text/text.hpp"

#include <algorithm>
#include <cctype>

namespace skerry::net {
namespace {

constexpr std::string_view scheme = "skerry://";
constexpr std::string_view alternate_key = "alt=";
constexpr std::string_view fingerprint_key = "key=";
constexpr std::string_view relay_key = "relay=";
constexpr std::string_view link_letters = "abcdefghijklmnopqrstuvwxyz0123456789.-_~:/?&=%+[]";
constexpr std::size_t checked_digits = 33;

/// Odd weights catch any single wrong digit, and unequal weights catch most swaps of neighbouring digits.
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

/// Returns the text before the first separator, and removes both from `text`.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view front = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), front.size() + 1));
    return front;
}

/// Returns the link at the start of the text, without the punctuation of any sentence around it.
std::string_view link_at_start_of(std::string_view text) {
    text = text.substr(0, text.find_first_not_of(link_letters));
    return text.substr(0, text.find_last_not_of(".?]") + 1);
}

/// Whether the link ends as one with more than a key does: in an alternate or a relay, with its port.
bool ends_in_an_address(std::string_view link) {
    const std::string_view pair = link.substr(link.find_last_of("?&") + 1);
    if (!pair.starts_with(alternate_key) && !pair.starts_with(relay_key)) {
        return false;
    }
    const Result<Endpoint> endpoint = parse_endpoint(pair.substr(pair.find('=') + 1), 0);
    return endpoint && endpoint->port != 0;
}

/// Returns the link at the start of the text, joined up again if it was wrapped among its addresses. What
/// comes before such a break looks like a whole invite, so the words after it are taken as far as they end an
/// address.
std::string mended_link(std::string_view text) {
    constexpr std::size_t longest_link = 4096;
    std::string link(link_at_start_of(text));
    std::string joined;
    while (joined.size() < longest_link) {
        const std::string_view word = text.substr(0, text.find_first_not_of(link_letters));
        if (word.empty()) {
            break;
        }
        text.remove_prefix(word.size());
        // A number that begins a sentence is not the rest of a port.
        const bool begins_a_sentence = text.starts_with(' ') && ends_in_an_address(joined) &&
                                       word.find_first_not_of("0123456789") == std::string_view::npos;
        joined += word;
        if (!begins_a_sentence && ends_in_an_address(link_at_start_of(joined))) {
            link = link_at_start_of(joined);
        }
        text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
    }
    return link;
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
        if (pair.starts_with(relay_key) && !invite.relay) {
            if (const auto named = parse_endpoint(pair.substr(relay_key.size()), relay::default_port)) {
                invite.relay = *named;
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
    if (!invite.server) {
        invite.relay.reset();
    }
    return invite;
}

/// A browser may escape the brackets and colons of an IPv6 address in a link that it hands on.
void unescape_addresses(std::string& text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view next = std::string_view(text).substr(at, 3);
        const bool escaped = next == "%5b" || next == "%5d" || next == "%3a";
        std::array<std::uint8_t, 1> letter{static_cast<std::uint8_t>(text[at])};
        at += escaped && from_hex(next.substr(1), letter) ? 2 : 0;
        plain += static_cast<char>(letter[0]);
    }
    text = std::move(plain);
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
    // The key comes first, so that it survives if a shell cuts the line at an ampersand.
    if (server) {
        text += "?" + std::string(fingerprint_key) + server->text();
    }
    // The relay is next, because a program that finds links in text may end one at the bracket of an address.
    if (server && relay) {
        text += "&" + std::string(relay_key) + relay->text();
    }
    for (std::size_t i = 1; i < endpoints.size(); ++i) {
        text += (i == 1 && !server ? "?" : "&") + std::string(alternate_key) + endpoints[i].text();
    }
    return text;
}

Result<Invite> parse_invite(std::string_view pasted) {
    std::string text = text::lower_case(pasted);
    const std::size_t start = text.find(scheme);
    if (start == std::string::npos) {
        return Error{"that is not an invite: one looks like skerry://HOST:PORT/SECRET"};
    }
    text.erase(0, start + scheme.size());
    unescape_addresses(text);
    Result<Invite> invite = parse_link(mended_link(text));
    // A terminal or a mail program may have wrapped the invite, so try again without white space.
    std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });
    Result<Invite> unwrapped = parse_link(link_at_start_of(text));
    // A line break just after the secret leaves what looks like a whole invite with no key.
    const bool lost_its_key = invite && !invite->server && unwrapped && unwrapped->server;
    return invite && !lost_its_key ? invite : unwrapped;
}

} // namespace skerry::net
