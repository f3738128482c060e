package dev.holdfast.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdfast.support.ApiResponse;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CsvFormatDetectionTest extends AbstractCsvTest {
    private static final String CANONICAL_CSV = "sku,name,price,stock\n007~,Café mug,1234.50,1200\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFsku,name,price,stock\r\n007~,Café mug,1234.50,1200\r\n",
                "\uFEFF\"sku\",\"name\",\"price\",\"stock\"\r\"007~\",\"Café mug\",\"1,234.50\",\"1200\"",
                "sep=;\n\"SKU\";\"Name\";\"Price\";\"Stock\"\n007~;Café mug;1.234,50;1200,0\n",
                "sku\tnote\tname\tprice\tstock\n007~\t\tCafé mug\t1 234,5\t1\u00a0200\n",
                "Price list, spring\n\n,sku,name,price,stock,\n,,,,,\n\n,007~,Café mug,$1234.50,1200.0000,\n\n",
                "sku,name,ｐｒｉｃｅ,stock\n007~,Café mug,1.2345E+03,１２００\n",
                " Stock , SKU , NAME , price \n 1200 , 007~\u00a0, \"Café mug\" , 1234.50 USD \n"
            })
    void formatVariantsGiveTheSameResultAsTheCanonicalFile(String file) {
        assertThat(describeCreatedProduct(sendImport("products?dryRun=true", file)))
                .isEqualTo(describeCreatedProduct(sendImport("products?dryRun=true", CANONICAL_CSV)))
                .isEqualTo("007" + prefix + " {\"name\":\"Café mug\",\"price\":123450,\"stock\":1200}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16", "x-UTF-16LE-BOM"})
    void textThatIsNotUtf8NeedsItsCharsetNamed(String name) {
        Charset charset = Charset.forName(name);
        assertThat(sendImport("products", CANONICAL_CSV, charset, "text/csv")
                        .expectProblem(422, "INVALID_FILE")
                        .required("detail")
                        .asString())
                .contains("not UTF-8", "charset=");
        assertThat(describeCreatedProduct(
                        sendImport("products?dryRun=true", CANONICAL_CSV, charset, "text/csv; charset=" + name)))
                .contains("Café mug");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1,234|ambiguous",
                "1.234|ambiguous",
                "1.2.3|amount",
                "1,23.4|amount",
                "1.234.5|amount",
                "1.23E+11|amount",
                "e3|amount",
                "10²|amount",
                "€5|currency",
                "-|amount",
                "99999999999999999999|amount"
            })
    void anAmbiguousPriceIsRejected(String price, String cause) {
        assertThat(getErrors(sendImport("products", "sku;name;price\n~A;Mug;" + price)))
                .singleElement()
                .asString()
                .startsWith("2 [price]")
                .contains(cause);
    }

    @Test
    void malformedCsvIsRejectedWithItsCause() {
        assertStartWith(getErrors(sendImport("products", "name,price\nMug,1\n")), "1 No header");
        assertStartWith(getErrors(sendImport("products", "sku,price,Price\n~A,1,2\n")), "1 [Price] The columns");
        assertStartWith(
                getErrors(sendImport("products", "sku,name,price\n~A,Mug,1\n~B,\"Mug,1\n~C,Mug,1\n")),
                "3 A quoted cell");
        assertStartWith(getErrors(sendImport("stock", "sku,quantity\n~A,1\n")), "1 [on_hand] The header needs");
    }

    private static String describeCreatedProduct(ApiResponse response) {
        JsonNode report = response.expectStatus(200);
        assertThat(getSummary(report)).startsWith("1 rows: 1 created");
        return report.at("/changes/0/sku").asString() + " " + report.at("/changes/0/after");
    }
}
