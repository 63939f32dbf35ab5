app_name = "duels"

urlpatterns = []
