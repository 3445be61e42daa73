#include "io/stills/exr_parts.h"

#include <OpenEXR/ImfHeader.h>
#include <OpenEXR/ImfInputFile.h>
#include <OpenEXR/ImfMultiPartOutputFile.h>
#include <OpenEXR/ImfOutputPart.h>
#include <OpenEXR/ImfPartType.h>
#include <OpenEXR/ImfStdIO.h>

#include <deque>

namespace rainshot {

std::string joined_parts(std::vector<EncodedPart> parts) {
    if (parts.size() == 1) return std::move(parts[0].bytes);
    std::deque<Imf::StdISStream> streams;
    std::deque<Imf::InputFile> inputs;
    std::vector<Imf::Header> headers;
    for (const EncodedPart& part : parts) {
        streams.emplace_back().str(part.bytes);
        Imf::Header& header = headers.emplace_back(inputs.emplace_back(streams.back(), 0).header());
        header.setName(part.name);
        header.setType(Imf::SCANLINEIMAGE);
    }
    Imf::StdOSStream joined;
    {
        // The tables of offsets are written as it closes.
        Imf::MultiPartOutputFile output(joined, headers.data(), static_cast<int>(headers.size()),
                                        false, 0);
        for (int i = 0; i < output.parts(); ++i) Imf::OutputPart(output, i).copyPixels(inputs[i]);
    }
    return joined.str();
}

}  // namespace rainshot
