#include "shared/net/redaction.hpp"

#include "shared/net/invite.hpp"
#include "shared/text/text.hpp"

#include <cctype>

namespace skerry::net {

std::string without_invites(std::string_view text) {
    constexpr std::string_view scheme = "skerry://";
    std::string hidden(text);
    const std::string lower = text::lower_case(text);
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
