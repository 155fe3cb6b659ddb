#include "tests/harness/raw_client.hpp"

#include "shared/net/enet/enet.hpp"
#include "tests/support/process.hpp"

#include <stdexcept>

namespace skerry::test {

RawClient::RawClient(std::uint16_t port, std::function<void()> pump, std::uint8_t host)
    : socket(host), port_(port), pump_(std::move(pump)) {}

VerifyConnect RawClient::send_connect(std::uint8_t own_peer) {
    socket.send(port_, connect_datagram(++connects_, net::max_datagram, own_peer));
    pump_();
    std::optional<VerifyConnect> answer;
    const bool answered = eventually([&] {
        while (const auto received = answer ? std::nullopt : socket.receive()) {
            answer = VerifyConnect::in(received->bytes);
        }
        pump_();
        return answer.has_value();
    });
    if (!answered) {
        throw std::runtime_error("a connect was not answered");
    }
    recipient_ = answer->recipient;
    return *answer;
}

void RawClient::listen() {
    while (auto received = socket.receive()) {
        const net::EnetDatagram datagram = net::EnetDatagram::parse(received->bytes).value();
        for (const net::EnetCommand& command : datagram.commands()) {
            if (command.kind() == ENET_PROTOCOL_COMMAND_SEND_RELIABLE) {
                packets.emplace_back(command.data.begin(), command.data.end());
            } else if (command.kind() == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE) {
                acknowledged += command.fields.header.channelID < net::channel_count ? 1 : 0;
            }
        }
    }
}

} // namespace skerry::test
