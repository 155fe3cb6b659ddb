#include "shared/replica/messages/decoder.hpp"

#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/packed/unpacker.hpp"
#include "shared/replica/snapshot/page_codec.hpp"

#include <algorithm>
#include <utility>

namespace skerry::replica {

class Decoder::Impl {
public:
    /// The caller assembles the catalogue too, so reporting a bad one is left to the caller.
    void take(const CataloguePiece& piece) {
        const auto catalogue = assembler_.add(piece);
        if (catalogue && *catalogue && (!unpacker || unpacker->epoch() != (*catalogue)->epoch)) {
            unpacker.emplace(**catalogue);
        }
    }

    // Nothing of an epoch is acknowledged before its catalogue has come, so no page builds on it until then.
    Result<Done> take(Page& page) {
        const bool known_epoch = unpacker && unpacker->epoch() == page.epoch;
        CheckedReader reader("page", {}, 0);
        add_to_receipt(page, known_epoch);
        Outcome outcome = Outcome::whole;
        std::vector<packed::Part> parcels;
        if (known_epoch && !page.packed.empty()) {
            outcome = unpacker->unpack(page, parcels);
            reader.require(outcome != Outcome::damaged, "its packed bytes are damaged");
            check_items(reader, page);
        }
        page.packed = {};
        Result<Done> checked = reader.result(Done{});
        if (checked && known_epoch) {
            remember(page, outcome);
            for (const packed::Part parcel : parcels) {
                acknowledge(page.tick, parcel, parcel);
            }
        }
        return checked;
    }

    std::optional<packed::Unpacker> unpacker;
    std::vector<Acknowledgement> fresh; ///< Oldest first.
    std::vector<Acknowledgement> given_once;
    std::optional<Receipt> receipt;

private:
    using Outcome = packed::Unpacker::Outcome;

    // The server sends little until it hears of a page of the new epoch, which leaves the link to the
    // catalogue.
    void add_to_receipt(const Page& page, bool known_epoch) {
        Receipt& totals = receipt ? *receipt : receipt.emplace();
        totals.newest = std::max(totals.newest, known_epoch ? page.number : 0);
        ++totals.pages;
        totals.first_pages += page.docking ? 1 : 0;
    }

    // A tick's blocks are sent in order, so any that a page passes over were not sent at all. One run can
    // then speak for the whole page, however scattered its blocks are.
    void remember(const Page& page, Outcome outcome) {
        std::vector<packed::Part> blocks;
        unpacker->remember(page, [&](packed::Part part) {
            if (part < packed::first_block_part) {
                acknowledge(page.tick, part, part);
            } else {
                blocks.push_back(part);
            }
        });
        if (outcome == Outcome::whole && !blocks.empty() && blocks.size() == page.blocks.size()) {
            acknowledge(page.tick, std::ranges::min(blocks), std::ranges::max(blocks));
            return;
        }
        for (const packed::Part part : blocks) {
            acknowledge(page.tick, part, part);
        }
    }

    void acknowledge(Ticks tick, packed::Part first, packed::Part last) {
        const auto count = static_cast<std::uint16_t>(last - first + 1);
        if (!fresh.empty() && fresh.back().tick == tick &&
            fresh.back().first + fresh.back().count == static_cast<int>(first)) {
            fresh.back().count += count;
            return;
        }
        if (fresh.size() == max_acknowledgements_per_message) {
            fresh.erase(fresh.begin());
        }
        fresh.push_back({tick, static_cast<std::uint16_t>(first), count});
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

const std::optional<Receipt>& Decoder::receipt() const {
    return impl_->receipt;
}

std::vector<Bytes> Decoder::primer() const {
    std::vector<Bytes> messages;
    if (impl_->unpacker) {
        impl_->unpacker->recall([&](const Page& page) { messages.push_back(encode_primer(page)); });
    }
    return messages;
}

} // namespace skerry::replica
