package dev.holdfast.console.stock;

import dev.holdfast.console.web.FormParameters;
import dev.holdfast.inventory.history.StockHistoryService;
import dev.holdfast.platform.OperationName;
import java.time.Instant;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
@OperationName("ValuationPage")
class ValuationPageController {
    private final StockHistoryService history;

    ValuationPageController(StockHistoryService history) {
        this.history = history;
    }

    @GetMapping("/console/valuation")
    String showValuation(FormParameters form, Model model) {
        Instant requested = form.getOptionalTime("at");
        Instant time = history.resolveTime("at", requested);
        model.addAttribute("requested", requested)
                .addAttribute("time", time)
                .addAttribute("summary", history.summarizeValuation(time));
        return "valuation";
    }
}
