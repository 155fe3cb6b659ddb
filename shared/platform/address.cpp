#include "shared/platform/address.hpp"

#include <algorithm>

namespace skerry::platform {

bool Ip::is_loopback() const {
    return is_v4() ? v4()[0] == 127 : bytes_ == V6{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
}

bool Ip::is_link_local() const {
    return is_v4() ? v4()[0] == 169 && v4()[1] == 254 : bytes_[0] == 0xFE && (bytes_[1] & 0xC0U) == 0x80;
}

bool Ip::is_carrier_grade() const {
    return is_v4() && v4()[0] == 100 && (v4()[1] & 0xC0U) == 64;
}

bool Ip::is_private() const {
    if (is_link_local() || is_carrier_grade()) {
        return true;
    }
    if (!is_v4()) {
        return (bytes_[0] & 0xFEU) == 0xFC;
    }
    const unsigned first = v4()[0];
    const unsigned second = v4()[1];
    return first == 10 || (first == 172 && (second & 0xF0U) == 16) || (first == 192 && second == 168);
}

bool Ip::is_unicast() const {
    return is_v4() ? v4()[0] != 0 && v4()[0] < 224 : !is_any() && bytes_[0] != 0xFF;
}

Ip Ip::subscriber() const {
    V6 prefix{};
    std::copy_n(bytes_.begin(), 48 / 8, prefix.begin());
    return is_v4() ? *this : Ip(prefix);
}

std::string Address::text() const {
    return (ip.is_v4() ? ip.text() : "[" + ip.text() + "]") + ":" + std::to_string(port);
}

} // namespace skerry::platform
