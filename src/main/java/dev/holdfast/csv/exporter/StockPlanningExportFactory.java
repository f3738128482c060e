package dev.holdfast.csv.exporter;

import dev.holdfast.csv.exporter.CsvExportWriter.CsvOutputRow;
import dev.holdfast.inventory.history.StockHistoryService;
import dev.holdfast.inventory.incoming.IncomingStockService;
import dev.holdfast.platform.LocalizedNumberParser;
import dev.holdfast.platform.ShopCurrency;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The exports of what is on its way, and of what the stock is worth. */
@Component
public class StockPlanningExportFactory {
    private final IncomingStockService incoming;
    private final StockHistoryService history;
    private final int currencyDecimals;

    StockPlanningExportFactory(IncomingStockService incoming, StockHistoryService history, ShopCurrency currency) {
        this.incoming = incoming;
        this.history = history;
        this.currencyDecimals =
                LocalizedNumberParser.toMajorUnits(0, currency.getCode()).scale();
    }

    public CsvExportWriter createIncomingStockWriter() {
        return CsvExportWriter.of(
                "incoming-stock",
                "id,created_at,sku,location,from_location,quantity,received,status,expected_at,reference,note",
                paging -> incoming.listIncomingStock(new IncomingStockService.Filter(null, null, null), paging),
                row -> Stream.of(CsvOutputRow.of(
                        row.id(),
                        row.createdAt(),
                        row.sku(),
                        row.location(),
                        row.fromLocation(),
                        row.quantity(),
                        row.received(),
                        row.status(),
                        row.expectedAt(),
                        row.reference(),
                        row.note())));
    }

    /** Every page is of the same moment, however long the export takes. */
    public CsvExportWriter createValuationWriter(@Nullable Instant at) {
        Instant time = history.resolveTime("at", at);
        return CsvExportWriter.of(
                "stock-valuation",
                "sku,location,on_hand,unit_cost,value",
                paging -> history.listValuations(time, paging),
                row -> Stream.of(CsvOutputRow.of(
                        row.sku(),
                        row.location(),
                        row.onHand(),
                        formatAmount(row.unitCost()),
                        formatAmount(row.calculateValue()))));
    }

    /** In major units, with the decimals that an average needs beyond the currency's. */
    private @Nullable String formatAmount(@Nullable BigDecimal minorUnits) {
        if (minorUnits == null) {
            return null;
        }
        BigDecimal amount = minorUnits.movePointLeft(currencyDecimals).stripTrailingZeros();
        return amount.setScale(Math.max(amount.scale(), currencyDecimals), RoundingMode.UNNECESSARY)
                .toPlainString();
    }
}
