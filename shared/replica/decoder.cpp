#include "shared/replica/decoder.hpp"

#include "shared/replica/catalogue_codec.hpp"
#include "shared/replica/packed/unpacker.hpp"
#include "shared/replica/page_checks.hpp"
#include "shared/replica/page_codec.hpp"

#include <utility>

namespace skerry::replica {

class Decoder::Impl {
public:
    /// A bad catalogue is for the caller to report, which puts it together too.
    void take(const CataloguePiece& piece) {
        const auto catalogue = assembler_.add(piece);
        if (catalogue && *catalogue && (!unpacker || unpacker->epoch() != (*catalogue)->epoch)) {
            unpacker.emplace(**catalogue);
        }
    }

    // Nothing of an epoch is acknowledged before its catalogue has come, so no page builds on it until then.
    Result<Done> take(Page& page) {
        const bool known_epoch = unpacker && unpacker->epoch() == page.epoch;
        Reader reader("page", {}, 0);
        if (known_epoch && !page.packed.empty()) {
            reader.require(unpacker->unpack(page), "its packed bytes are damaged");
            check_items(reader, page);
        }
        page.packed = {};
        Result<Done> checked = reader.result(Done{});
        if (checked && known_epoch) {
            unpacker->remember(page, [&](packed::Part part) { acknowledge(page.tick, part); });
        }
        return checked;
    }

    std::optional<packed::Unpacker> unpacker;
    std::vector<Acknowledgement> fresh; ///< Oldest first.
    std::vector<Acknowledgement> given_once;

private:
    void acknowledge(Ticks tick, packed::Part part) {
        if (!fresh.empty() && fresh.back().tick == tick &&
            fresh.back().first + fresh.back().count == static_cast<int>(part)) {
            ++fresh.back().count;
            return;
        }
        if (fresh.size() == max_acknowledgements_per_message) {
            fresh.erase(fresh.begin());
        }
        fresh.push_back({tick, static_cast<std::uint16_t>(part), 1});
    }

    CatalogueAssembler assembler_;
};

Decoder::Decoder() : impl_(std::make_unique<Impl>()) {}
Decoder::~Decoder() = default;
Decoder::Decoder(Decoder&& other) noexcept = default;
Decoder& Decoder::operator=(Decoder&& other) noexcept = default;

Result<ServerMessage> Decoder::decode(ByteView bytes) {
    Result<ServerMessage> message = decode_server_message(bytes);
    if (!message) {
        return message;
    }
    if (const auto* piece = std::get_if<CataloguePiece>(&*message)) {
        impl_->take(*piece);
    } else if (auto* page = std::get_if<Page>(&*message)) {
        if (const Result<Done> taken = impl_->take(*page); !taken) {
            return taken.error();
        }
        if (page->primer) {
            return ServerMessage{Unknown{}};
        }
    }
    return message;
}

std::vector<Acknowledgement> Decoder::take_acknowledgements() {
    std::vector<Acknowledgement> due = impl_->fresh;
    const std::vector<Acknowledgement> again =
        std::exchange(impl_->given_once, std::exchange(impl_->fresh, {}));
    due.insert(due.end(), again.rbegin(), again.rend());
    due.resize(std::min(due.size(), max_acknowledgements_per_message));
    return due;
}

std::vector<Bytes> Decoder::primer() const {
    std::vector<Bytes> messages;
    if (impl_->unpacker) {
        impl_->unpacker->recall([&](const Page& page) { messages.push_back(encode_primer(page)); });
    }
    return messages;
}

} // namespace skerry::replica
